// Draws a terminal's screen, as tmux captures it with 24-bit colours, as a picture.
const [CELL_WIDTH, CELL_HEIGHT, MARGIN] = [8.4, 18, 10];
const FONT = "14px 'DejaVu Sans Mono',Menlo,Consolas,monospace";
// biome-ignore lint/suspicious/noControlCharactersInRegex: escape sequences are what it reads
const STYLE_CHANGE = /\x1b\[([\d;:]*)m/;

function restyle(style, parameters) {
  const next = { ...style };
  const codes = parameters.split(";").map(Number);
  while (codes.length > 0) {
    const code = codes.shift();
    if (code === 0) for (const key of Object.keys(next)) delete next[key];
    else if (code === 1 || code === 22) next.bold = code === 1;
    else if (code === 7 || code === 27) next.reverse = code === 7;
    else if (code === 39 || code === 49) delete next[code === 39 ? "ink" : "paper"];
    else if (code === 38 || code === 48 || code === 58) {
      if (codes.shift() !== 2) throw new Error(`Not a 24-bit colour: ${parameters}`);
      const colour = `#${Buffer.from(codes.splice(0, 3)).toString("hex")}`;
      if (code !== 58) next[code === 38 ? "ink" : "paper"] = colour;
    }
  }
  return next;
}

/** Stretches of one style. Every character is taken to fill one cell. */
function* runsOf(screen) {
  let style = {};
  for (const [row, line] of screen.split("\n").entries()) {
    let column = 0;
    for (const [index, part] of line.split(STYLE_CHANGE).entries()) {
      if (index % 2 === 1) style = restyle(style, part);
      else if (part) yield { row, column, text: part, ...style };
      if (index % 2 === 0) column += [...part].length;
    }
  }
}

export function screenToSvg(screen, { columns, rows, ink, paper }) {
  const across = (cells) => Number((cells * CELL_WIDTH).toFixed(1));
  const [boxes, words] = [[], []];
  for (const run of runsOf(screen)) {
    const colours = [run.ink ?? ink, run.paper ?? paper];
    const [fill, background] = run.reverse ? colours.reverse() : colours;
    const y = run.row * CELL_HEIGHT;
    if (background !== paper) {
      const size = `width="${across([...run.text].length)}" height="${CELL_HEIGHT}"`;
      boxes.push(`<rect x="${across(run.column)}" y="${y}" ${size} fill="${background}"/>`);
    }
    // Each phrase is pinned to its cells, so the columns line up in any font.
    for (const { 0: phrase, index } of run.text.matchAll(/\S+( \S+)*/g)) {
      const place = `x="${across(run.column + index)}" y="${y + 14}" textLength="${across([...phrase].length)}"`;
      const escaped = phrase.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
      words.push(`<text ${place} fill="${fill}"${run.bold ? ' font-weight="bold"' : ""}>${escaped}</text>`);
    }
  }
  const [width, height] = [across(columns) + 2 * MARGIN, rows * CELL_HEIGHT + 2 * MARGIN];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">`,
    `<rect width="${width}" height="${height}" rx="6" fill="${paper}"/>`,
    `<g transform="translate(${MARGIN} ${MARGIN})" style="font:${FONT}">`,
    `<g shape-rendering="crispEdges">${boxes.join("\n")}</g>`,
    ...words,
    "</g></svg>\n",
  ].join("\n");
}
