// Draws the findings that profile_page.c wrote. The program's text reaches the page only as text
// nodes and plain attributes.
"use strict";

const ROW_HEIGHT = 20;
const LINES_IN_BLOCK = 100;
const ROWS_AT_ONCE = 200;
const MARKS_IN_MAP = 200;
const NARROWEST_FRAME = 0.001;
const NARROWEST_NAMED = 0.015;

const byId = (id) => document.getElementById(id);
const profile = JSON.parse(byId("profile").textContent);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function findingsOf(kind) {
  return profile[kind].map(([name, then, file, line, count, self, total]) => {
    const text = kind === "line" ? profile.files[file].source[line - 1].trim() : name;
    return { text: then ? `${text} ${then}` : text, file, line, count, self, total };
  });
}

const procedures = findingsOf("procedure");
const lines = findingsOf("line");
const opcodes = findingsOf("opcode");

const sumOfCounts = (findings) => findings.reduce((sum, finding) => sum + finding.count, 0);
const formatCount = new Intl.NumberFormat("en").format;
const formatShare = (part, whole) => `${(whole > 0 ? (100 * part) / whole : 0).toFixed(1)}%`;
const placeOf = ({ file, line }) => (file > 0 ? `${profile.files[file].name}:${line}` : `${line}`);

function formatTime(nanoseconds) {
  return nanoseconds >= 1e9
    ? `${(nanoseconds / 1e9).toFixed(2)} s`
    : `${(nanoseconds / 1e6).toFixed(1)} ms`;
}

// The annotated source.

// The square root keeps lesser lines visible beside the hottest.
function heatOf(line, strongest) {
  return `rgb(var(--heat) / ${strongest * Math.sqrt(line.self / lines[0].self)})`;
}

// Comments nest and span lines, so `state.depth` is carried from one line to the next.
function colour(text, state) {
  const code = element("code");
  const outside = /\/\*|'[^']*'?|"[^"]*"?|^\s*[\w.!?@#$]+:/g;
  const inside = /\/\*|\*\//g;
  let written = 0;
  const write = (end, className) => {
    const part = text.slice(written, end);
    if (part) code.append(className ? element("span", { className }, part) : part);
    written = end;
  };
  for (let at = 0; ; ) {
    const pattern = state.depth > 0 ? inside : outside;
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (!match) break;
    at = pattern.lastIndex;
    if (state.depth === 0) write(match.index);
    if (match[0] === "/*") state.depth++;
    else if (match[0] !== "*/") write(at, /^['"]/.test(match[0]) ? "string" : "label");
    else if (--state.depth === 0) write(at, "comment");
  }
  write(text.length, state.depth > 0 ? "comment" : "");
  return code;
}

function drawLine(number, code, finding) {
  const isTimed = finding?.self > 0;
  const cells = [
    isTimed ? formatShare(finding.self, profile.nanoseconds) : "",
    isTimed ? formatTime(finding.self) : "",
    finding ? formatCount(finding.count) : "",
    number,
  ].map((figure) => element("span", {}, figure));
  const row = element("div", { className: isTimed ? "line timed" : "line" }, ...cells, code);
  if (isTimed) row.style.background = heatOf(finding, 0.45);
  return row;
}

function drawMark(line) {
  const title = `Line ${line.line}: ${formatShare(line.self, profile.nanoseconds)}`;
  const mark = element("button", { title, tabIndex: -1, onclick: () => showLine(line) });
  const fraction = (line.line - 1) / profile.files[line.file].source.length;
  mark.style.top = `calc((100% - 4px) * ${fraction})`;
  mark.style.background = heatOf(line, 1);
  return mark;
}

const listing = { file: -1, rows: [], chosen: null, rank: 0 };

function showFile(file) {
  if (file === listing.file) return;
  const own = lines.filter((line) => line.file === file);
  const byNumber = new Map(own.map((line) => [line.line, line]));
  const state = { depth: 0 };
  listing.file = file;
  listing.rows = profile.files[file].source.map((text, index) =>
    drawLine(index + 1, colour(text, state), byNumber.get(index + 1)),
  );
  byId("source").replaceChildren();
  for (let first = 0; first < listing.rows.length; first += LINES_IN_BLOCK) {
    const rows = listing.rows.slice(first, first + LINES_IN_BLOCK);
    const block = element("div", { className: "block" }, ...rows);
    block.style.containIntrinsicHeight = `auto ${rows.length * ROW_HEIGHT}px`;
    byId("source").append(block);
  }
  const marked = own.filter((line) => line.self > 0).slice(0, MARKS_IN_MAP);
  byId("map").replaceChildren(...marked.reverse().map(drawMark));
  byId("files").selectedIndex = file;
}

function showLine(finding) {
  showFile(finding.file);
  if (lines.includes(finding)) listing.rank = lines.indexOf(finding);
  listing.chosen?.classList.remove("chosen");
  listing.chosen = listing.rows[finding.line - 1];
  listing.chosen?.classList.add("chosen");
  listing.chosen?.scrollIntoView({ block: "center" });
}

function stepThroughLines(step) {
  const line = lines[listing.rank + step] ?? lines[listing.rank];
  if (line) showLine(line);
}

// The rankings.

const selfColumn = { title: "Self", key: "self", format: formatTime };
const totalColumn = { title: "Total", key: "total", format: formatTime };
const countColumn = { title: "Count", key: "count", format: formatCount };
const callsColumn = { ...countColumn, title: "Calls" };

const tabs = [
  { title: "Procedures", findings: procedures, columns: [selfColumn, totalColumn, callsColumn] },
  { title: "Lines", findings: lines, columns: [selfColumn, countColumn] },
  { title: "Opcodes", findings: opcodes, columns: [selfColumn, countColumn] },
  { title: "Pairs", findings: findingsOf("pair"), columns: [countColumn] },
  { title: "Transitions", findings: findingsOf("transition"), columns: [countColumn] },
  { title: "Signals", findings: findingsOf("signal"), columns: [countColumn] },
];

function drawFinding(finding, columns, key, whole) {
  const share = element("td", { className: "share" }, formatShare(finding[key], whole));
  share.style.setProperty("--share", share.textContent);
  const figures = columns.map((column) => element("td", {}, column.format(finding[column.key])));
  const subject = element("td", { title: finding.text }, finding.text);
  const row = element("tr", {}, share, ...figures, subject);
  if (finding.line > 0) {
    subject.prepend(element("small", {}, placeOf(finding)));
    row.tabIndex = 0;
    row.onclick = () => showLine(finding);
    row.onkeydown = (event) => event.key === "Enter" && showLine(finding);
  }
  return row;
}

function showRanking(tab, key = tab.columns[0].key, limit = ROWS_AT_ONCE) {
  const headings = tab.columns.map((column) => {
    const button = element("button", { onclick: () => showRanking(tab, column.key) }, column.title);
    const heading = element("th", {}, button);
    if (column.key === key) heading.setAttribute("aria-sort", "descending");
    return heading;
  });
  const whole = key === "count" ? sumOfCounts(tab.findings) : profile.nanoseconds;
  const shown = [...tab.findings].sort((a, b) => b[key] - a[key]).slice(0, limit);
  byId("table").replaceChildren(
    element("tr", {}, element("th", {}, "Share"), ...headings, element("th")),
    ...shown.map((finding) => drawFinding(finding, tab.columns, key, whole)),
  );
  if (limit === ROWS_AT_ONCE) byId("ranking").scrollTop = 0;
  byId("more").hidden = limit >= tab.findings.length;
  byId("more").onclick = () => showRanking(tab, key, limit * 4);
  for (const each of tabs) each.button.setAttribute("aria-pressed", each === tab);
}

// The flame graph, with callers above what they call.

function buildTree() {
  const root = { depth: -1, children: [] };
  const frames = [];
  for (const [index, rank, self, total] of profile.calls) {
    const parent = frames[index] ?? root;
    const procedure = procedures[rank];
    frames.push({ parent, procedure, self, total, depth: parent.depth + 1, children: [] });
    parent.children.push(frames.at(-1));
  }
  root.total = root.children.reduce((sum, frame) => sum + frame.total, 0);
  return root;
}

const tree = buildTree();
let zoomed = tree;

// Warm colours that stay the same for a name.
function colourOfName(name) {
  let hash = 0;
  for (const character of name) hash = (hash * 31 + character.codePointAt(0)) % 9973;
  return `hsl(${12 + (hash % 37)} 90% ${64 + (hash % 11)}%)`;
}

function describe(frame) {
  const share = formatShare(frame.total, profile.nanoseconds);
  const times = `${formatTime(frame.total)} (${share}), ${formatTime(frame.self)} of it its own`;
  return `${frame.procedure.text}, line ${placeOf(frame.procedure)}: ${times}`;
}

function showHint() {
  byId("detail").textContent =
    "Callers are above what they call. Click one to zoom in, and again to zoom out.";
}

function drawFrame(frame, left, width) {
  const name = frame.procedure.text;
  const className = frame.depth < zoomed.depth ? "above" : "";
  const button = element("button", { className }, width < NARROWEST_NAMED ? "" : name);
  button.onmouseenter = button.onfocus = () => (byId("detail").textContent = describe(frame));
  button.onclick = () => {
    showFlame(frame === zoomed ? tree : frame);
    showLine(frame.procedure);
  };
  Object.assign(button.style, {
    top: `${frame.depth * ROW_HEIGHT}px`,
    left: `${100 * left}%`,
    width: `${100 * width}%`,
    background: colourOfName(name),
  });
  byId("frames").append(button);
}

// Returns the depth of the deepest frame drawn.
function drawCallees(frame, left, whole) {
  let deepest = frame.depth;
  for (const callee of frame.children.sort((a, b) => b.total - a.total)) {
    const width = callee.total / whole;
    if (width < NARROWEST_FRAME) break;
    drawFrame(callee, left, width);
    deepest = Math.max(deepest, drawCallees(callee, left, whole));
    left += width;
  }
  return deepest;
}

function showFlame(focus) {
  zoomed = focus;
  byId("frames").replaceChildren();
  for (let frame = focus; frame !== tree; frame = frame.parent) drawFrame(frame, 0, 1);
  const height = `${(drawCallees(focus, 0, focus.total) + 1) * ROW_HEIGHT}px`;
  byId("frames").style.height = height;
  // The panes below stay put while zooming.
  if (focus === tree) byId("flame").style.height = height;
}

function start() {
  const { name } = profile.files[0];
  const instructions = `${formatCount(sumOfCounts(opcodes))} instructions`;
  document.title = `Profile of ${name}`;
  byId("name").textContent = name;
  byId("summary").textContent = `${formatTime(profile.nanoseconds)}, ${instructions}`;
  for (const tab of tabs) {
    tab.button = element("button", { onclick: () => showRanking(tab) }, tab.title);
    byId("tabs").append(tab.button);
  }
  for (const file of profile.files) byId("files").append(element("option", {}, file.path));
  byId("files").onchange = (event) => {
    const file = event.target.selectedIndex;
    showLine(lines.find((line) => line.file === file) ?? { file, line: 1 });
  };
  byId("hotter").onclick = () => stepThroughLines(-1);
  byId("cooler").onclick = () => stepThroughLines(1);
  byId("flame").onmouseleave = showHint;
  showHint();
  showFlame(tree);
  showRanking(tabs[0]);
  showLine(lines[0] ?? { file: 0, line: 1 });
}

start();
