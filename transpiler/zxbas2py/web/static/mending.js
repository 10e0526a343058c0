// Putting a line that was typed at Debug's prompt into a listing, whose other rows stay.

/**
 * @param {Row[]} rows the listing's
 * @param {MendedLine} typed a line with no text is deleted
 */
export function withLine(rows, { line, text }) {
  const lines = rows.map(([own]) => own ?? Number.NaN);
  const texts = rows.map(([, spans], at) => {
    const row = spans.map(([, piece]) => piece).join("");
    // Numbers that the listing leaves out are written in, since a new line would move them.
    const lacksNumber = lines[at] > 0 && lines[at] !== lines[at - 1] && !/^\s*\d/.test(row);
    return lacksNumber ? `${lines[at]} ${row}` : row;
  });
  const after = lines.findLastIndex((own) => own < line) + 1;
  const at = lines.includes(line) ? lines.indexOf(line) : after || lines.findIndex(Boolean);
  const start = (lines[at] === line && /^\s*\d+ *(@\w+: *)?/.exec(texts[at])?.[0]) || `${line} `;
  const others = texts.filter((_, row) => lines[row] !== line);
  return (text ? others.toSpliced(at, 0, start + text) : others).join("\n");
}
