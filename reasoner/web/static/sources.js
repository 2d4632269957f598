// The sources, with what is cited lit and with each finding under its line.

import { $, counted, fill, h } from "./dom.js";
import { Lines } from "./spans.js";

const LINES_SHOWN_WHOLE = 60;
const LINES_OF_CONTEXT = 2;
const LINES_AT_A_TIME = 500;
const MOST_OPEN = 8;
const MOST_NOTES = 200;

let cards = new Map();

/** `actionsFor` gives the buttons of a source. */
export function list(sources, actionsFor) {
  const isOpen = (source) => cards.get(source.file)?.element.open ?? sources.length <= MOST_OPEN;
  cards = new Map(sources.map((each) => [each.file, new Card(each, actionsFor(each), isOpen(each))]));
  fill($("#sources"), [...cards.values()].map((card) => card.element));
}

/** Light `{source, kind, label}`s, where the kind is "cited", "assumed" or "unread". */
export function light(citations) {
  const byFile = Map.groupBy(citations.filter((each) => each.source), (each) => each.source.file);
  for (const [file, card] of cards) card.light(byFile.get(file) ?? []);
  // Only the column scrolls: on a narrow screen the reader stays with the answer.
  const [column, first] = [$("aside"), $("mark.cited")];
  const offset = first ? first.getBoundingClientRect().top - column.getBoundingClientRect().top : 0;
  if (offset < 0 || offset > column.clientHeight * 0.9) column.scrollTop += offset - column.clientHeight / 4;
}

export function annotate(findings) {
  const byFile = Map.groupBy(findings, (each) => each.file);
  for (const [file, card] of cards) card.annotate(byFile.get(file) ?? []);
}

/** A button that names a place, and goes there. */
export function citation(source) {
  if (!source) return null;
  const name = source.file.split(/[\\/]/).pop() + (source.line ? `:${source.line}` : "");
  const onclick = () => cards.get(source.file)?.goTo(source);
  return h("button.cite", { onclick, title: source.text ?? source.file }, name);
}

/** Some words, and under them a reason and a place. */
export const explained = (words, why, source) => h("div", {}, words, h("div.why", {}, why, citation(source)));

class Card {
  #lines;
  #body = h("div.lines");
  #badge = h("span.count");
  #citations = [];
  #findings = [];
  #unfolded = new Set();
  #target = null;

  constructor({ file, format, text }, actions, open) {
    this.#lines = text === null ? null : new Lines(text);
    this.#body.classList.toggle("code", format !== "text");
    const name = h("span.name", {}, file);
    const summary = h("summary", {}, name, h("span.tag", {}, format ?? "not read"), this.#badge, h("span.tools", {}, actions));
    const ontoggle = () => this.#body.hasChildNodes() || this.#draw();
    this.element = h("details.source", { open, ontoggle }, summary, this.#body);
    this.#draw();
  }

  light(citations) {
    if (citations.length + this.#citations.length === 0 && !this.#target) return;
    [this.#citations, this.#target] = [citations, null];
    if (citations.length > 0) this.element.open = true;
    this.#draw();
  }

  annotate(findings) {
    this.#findings = findings;
    fill(this.#badge, findings.length > 0 && `${findings.length}`).title = counted(findings.length, "finding");
    this.#draw();
  }

  goTo(source) {
    this.#target = source;
    this.element.open = true;
    this.#draw();
    (this.#body.querySelector("mark.target") ?? this.element).scrollIntoView({ block: "center" });
  }

  #draw() {
    if (!this.element.open) return fill(this.#body);
    const findings = this.#findings.slice(0, MOST_NOTES);
    const marks = [
      ...findings.map((each) => ({ source: placeOf(each), kind: each.code === "text/unread" ? "unread" : "faulty" })),
      ...this.#citations,
      ...(this.#target ? [{ source: this.#target, kind: "target" }] : []),
    ];
    const more = this.#findings.length - findings.length;
    const rest = more > 0 && h("p.hint", {}, `And ${counted(more, "more finding")}.`);
    fill(this.#body, this.#lines ? this.#text(marks, findings) : excerpts(marks, findings), rest);
  }

  #text(marks, findings) {
    const marksAt = new Map();
    for (const mark of marks) {
      const span = this.#lines.span(mark.source);
      for (let line = span?.first; line <= span?.last; line++) {
        if (!marksAt.has(line)) marksAt.set(line, []);
        marksAt.get(line).push({ ...mark, ...span });
      }
    }
    const notesAt = Map.groupBy(findings, (each) => this.#lines.span(placeOf(each))?.last ?? 0);
    const rows = [notesAt.get(0)?.map(note)];
    let previous = 0;
    for (const line of this.#shown(marksAt.keys())) {
      rows.push(this.#fold(previous, line), this.#row(line, marksAt.get(line) ?? []), notesAt.get(line)?.map(note));
      previous = line;
    }
    return [rows, this.#fold(previous, this.#lines.starts.length + 1)];
  }

  /** All of a short source. Of a long one: its start, what is marked, and what was unfolded. */
  #shown(marked) {
    const total = this.#lines.starts.length;
    const head = total <= LINES_SHOWN_WHOLE ? total : 4 * LINES_OF_CONTEXT;
    const near = [...marked].flatMap((line) => range(line - LINES_OF_CONTEXT, line + LINES_OF_CONTEXT));
    const shown = new Set([...range(1, head), ...near, ...this.#unfolded]);
    return [...shown].filter((line) => line >= 1 && line <= total).sort((a, b) => a - b);
  }

  #fold(above, below) {
    const onclick = () => {
      range(above + 1, Math.min(below - 1, above + LINES_AT_A_TIME)).forEach((line) => this.#unfolded.add(line));
      this.#draw();
      this.#body.tabIndex = -1;
      this.#body.focus({ preventScroll: true });
    };
    return below > above + 1 && h("button.fold", { onclick }, `⋯ ${counted(below - above - 1, "line")}`);
  }

  /** Marks may overlap, so the line is cut wherever one starts or ends. */
  #row(line, marks) {
    const [start, end] = this.#lines.bounds(line);
    const inner = marks.flatMap((each) => [each.start, each.end]).filter((cut) => cut > start && cut < end);
    const cuts = [...new Set([start, ...inner, end])].sort((a, b) => a - b);
    const pieces = cuts.slice(1).map((to, index) => {
      const words = this.#lines.text.slice(cuts[index], to);
      const over = marks.filter((each) => each.start < to && each.end > cuts[index]);
      if (over.length === 0) return words;
      const labels = new Set(over.filter((each) => each.end === to && each.label).map((each) => each.label));
      const steps = labels.size > 0 && [...labels].join(" ");
      return h(["mark", ...over.map((each) => each.kind)].join("."), { "data-steps": steps }, words);
    });
    return h("div.line", { "data-line": line }, h("span", {}, pieces));
  }
}

/** A finding's place, with the words that stand there if it cites them. */
export function placeOf({ file, line, column, related }) {
  return related.find((each) => each.file === file && each.line === line && each.column === column) ?? { file, line, column };
}

const note = ({ severity, code, message }) => h(`p.note.${severity}`, {}, h("code", {}, code), " ", message);

const range = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

function excerpts(marks, findings) {
  const quoted = new Map(marks.filter(({ source }) => source.text).map((each) => [`${each.source.line} ${each.source.text}`, each]));
  const row = ({ source, kind }) => h("div.line", { "data-line": source.line }, h("span", {}, h(`mark.${kind}`, {}, source.text)));
  const why = h("p.hint", {}, "This source is too large to show, or is not plain text. Only what is cited appears.");
  return [why, [...quoted.values()].sort((a, b) => a.source.line - b.source.line).map(row), findings.map(note)];
}
