/**
 * A slot machine. Its reel shows what its latest pull paid, if that was the last of all.
 * @param {object} props
 * @param {number} props.number
 * @param {number} props.prize
 * @param {number | null} props.paid
 * @param {number} props.pulls a change works the lever
 */
export function Cabinet({ number, prize, paid, pulls }) {
  return (
    <svg class="slot" viewBox="0 0 100 104" aria-hidden="true" data-paid={paid === null ? undefined : paid > 0}>
      <path class="slot-trim" d="M78 66h9a4 4 0 0 1 4 4v8a4 4 0 0 1-4 4h-9z" />
      <g key={pulls} class="slot-lever">
        <path d="M89 72V34" />
        <circle cx="89" cy="30" r="7" />
      </g>
      <path class="slot-body" d="M16 98V36a33 33 0 0 1 66 0v62z" />
      <rect class="slot-trim" x="11" y="94" width="76" height="9" rx="4" />
      {[-72, -48, -24, 0, 24, 48, 72].map((angle) => (
        <circle key={angle} class="slot-bulb" cx="49" cy="9" r="2.2" transform={`rotate(${angle} 49 36)`} />
      ))}
      <text class="slot-number" x="49" y="27">
        {number}
      </text>
      <rect class="slot-glass" x="24" y="40" width="50" height="40" rx="7" />
      <svg x="24" y="40" width="50" height="40" aria-hidden="true">
        <g key={pulls} class="slot-reel">
          {paid === 0 ? <path d="M17 12l16 16m0-16L17 28" /> : <circle cx="25" cy="20" r="15" />}
          {paid !== 0 && (
            <text x="25" y="20">
              {prize}
            </text>
          )}
        </g>
      </svg>
      <rect class="slot-trim" x="37" y="85" width="24" height="4" rx="2" />
    </svg>
  );
}
