// Searches the report: for an exam or room, for a student's own exams, and in the conflict graph.

/**
 * An exam's place in the list, a room's or -1, and the student's own hours if they differ.
 * @typedef {[number, number, string?]} Sitting
 * @typedef {{exams: string[][], rooms: string[], students: [string, Sitting[]][]}} Diaries
 */

/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
const all = (selector, within = document) => Array.from(within.querySelectorAll(selector));

/**
 * Without case, accents or spaces, so that "ma 1001" finds "MA1001".
 * @type {(text: string) => string}
 */
const plain = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\p{M}\s]/gu, "")
    .toLowerCase();

/** @param {HTMLInputElement} input */
function offerSearch(input) {
  const rows = all("tr.exam").map((row) => ({
    row,
    names: all("[data-name]", row).map((name) => plain(name.textContent ?? "")),
  }));
  const groups = all(".slot, .day");
  const search = () => {
    const wanted = plain(input.value);
    for (const { row, names } of rows) row.hidden = !names.some((name) => name.includes(wanted));
    for (const group of groups) group.hidden = !group.querySelector("tr.exam:not([hidden])");
    const count = rows.filter(({ row }) => !row.hidden).length;
    const verdict = count === 1 ? "1 exam matches" : `${count || "No"} exams match`;
    all("#found")[0].textContent = wanted && `${verdict} “${input.value.trim()}”.`;
    document.body.classList.toggle("searching", wanted !== "");
    if (wanted) all("#timetable")[0].scrollIntoView({ block: "nearest" });
  };
  input.addEventListener("input", search);
  input.hidden = false;
  // A link such as timetable.html?q=MA1001 opens at its exam.
  input.value = new URLSearchParams(location.search).get("q") ?? "";
  if (input.value) search();
}

/** @type {(tag: string, cells: string[]) => HTMLTableRowElement} */
function tableRow(tag, cells) {
  const row = document.createElement("tr");
  for (const text of cells) row.appendChild(document.createElement(tag)).textContent = text;
  return row;
}

/** @type {(diaries: Diaries, typed: string) => Node | string} */
function diaryOf({ exams, rooms, students }, typed) {
  /** @type {(name: string) => string} */
  const withoutZeros = (name) => name.replace(/^0+(?=\d+$)/, "");
  const wanted = typed.toLowerCase();
  const exact = students.filter(([name]) => name.toLowerCase() === wanted);
  const loose = () => students.filter(([name]) => withoutZeros(name) === withoutZeros(wanted));
  const found = exact.length ? exact : loose();
  if (found.length !== 1) return `No student has the ID “${typed}”.`;

  const [name, sittings] = found[0];
  const table = document.createElement("table");
  table.createCaption().textContent = `${name}: ${sittings.length} exam${sittings.length === 1 ? "" : "s"}`;
  const lines = sittings.map(([exam, room, ownHours]) => {
    const [title, slot, hours] = exams[exam];
    return [title, slot, ownHours ?? hours, rooms[room] ?? ""];
  });
  /** @type {(cells: string[]) => string[]} */
  const used = (cells) => cells.filter((_, column) => lines.some((line) => line[column]));
  table.createTHead().append(tableRow("th", used(["Exam", "When", "Time", "Room"])));
  table.createTBody().append(...lines.map((line) => tableRow("td", used(line))));
  return table;
}

/** @param {HTMLInputElement} input */
function offerLookup(input) {
  /** @type {Diaries | undefined} */
  let diaries;
  input.addEventListener("input", () => {
    diaries ??= /** @type {Diaries} */ (JSON.parse(all("#diaries")[0].textContent ?? ""));
    const typed = input.value.trim();
    all("#diary")[0].replaceChildren(typed && diaryOf(diaries, typed));
  });
  all("#lookup")[0].hidden = false;
}

/** @param {HTMLElement} node */
function offerNeighbours(node) {
  const edges = all(`path[data-ends~="${node.dataset.node}"]`);
  for (const event of ["pointerenter", "pointerleave"]) {
    node.addEventListener(event, () => {
      for (const edge of edges) edge.classList.toggle("lit", event === "pointerenter");
    });
  }
}

for (const input of document.querySelectorAll("input")) {
  (input.id === "search" ? offerSearch : offerLookup)(input);
}
all("g[data-node]").forEach(offerNeighbours);
