/** What the server last said of itself. It is apart from the socket, which not every page loads. */
export const server = { isRestarting: false };
