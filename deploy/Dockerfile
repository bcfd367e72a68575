# From the checkout's root: docker build --file deploy/Dockerfile --tag qcade .
FROM python:3.11-slim-trixie AS build
RUN apt-get update && apt-get install --yes --no-install-recommends npm
RUN python -m venv /opt/qcade

# On x86-64 the usual torch brings gigabytes of CUDA. The CPU build is only on PyTorch's own index.
ARG TORCH_INDEX=https://download.pytorch.org/whl/cpu
RUN /opt/qcade/bin/pip install --no-cache-dir --no-deps --index-url "$TORCH_INDEX" torch==2.13.0
COPY . /source
RUN /opt/qcade/bin/pip install --no-cache-dir '/source[cluster]'

FROM python:3.11-slim-trixie
RUN useradd --uid 10001 --create-home qcade && install --directory --owner=qcade --mode=700 /data /cache /backups
COPY --from=build /opt/qcade /opt/qcade
ENV PATH=/opt/qcade/bin:$PATH QCADE_DATA_DIR=/data QCADE_CACHE_DIR=/cache QCADE_HOST=0.0.0.0
USER 10001
WORKDIR /data

# Kernels are compiled for this machine's processor. On another kind, they are compiled again at the start.
RUN python -m qcade.server.warmup >/dev/null

VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=10m CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["qcade", "serve"]
