// The timeline and UCCA passages, which the server draws.

import { notRead } from "./answers.js";
import { assuming } from "./assumptions.js";
import { $, counted, fill, h, hint, picture, titled } from "./dom.js";
import { findingRow } from "./findings.js";
import { call } from "./session.js";
import { citation, explained } from "./sources.js";

const CATEGORIES = {
  H: "scene", P: "process", S: "state", A: "participant", D: "adverbial", T: "time", G: "ground", C: "centre",
  E: "elaborator", Q: "quantifier", R: "relator", N: "connector", L: "linker", F: "function", U: "punctuation",
};

export async function timeline(signal) {
  const { events, svg, dates, left_out, assumptions, dropped, findings, unread } = await call("timeline", { strict: $("#strict").checked }, signal);
  const aside = (words, why, source) => h("li", {}, explained(words, why, source));
  const content = [
    events.length === 0 && hint("The sources tell of no event that is known to have happened."),
    events.length > 0 && [picture(svg, `A timeline of ${counted(events.length, "event")}, listed below`), h("ol.proof", {}, events.map((each, index) => event(each, dates[index])))],
    titled("Findings", findings.map(findingRow)),
    assuming(assumptions),
    titled("Assumptions given up", dropped.map((each) => aside(each.claim, each.kind, each.source))),
    titled("Left out", left_out.map((each) => aside(each.label, each.reason, each.source))),
    notRead("Not read", unread),
  ];
  return { content, citations: events.map(({ source }, index) => ({ source, kind: "cited", label: index + 1 })) };
}

function event(each, dates) {
  const order = (word, indexes) => indexes.length > 0 && `${word} ${indexes.map((index) => index + 1).join(", ")}`;
  const known = [order("after", each.follows), order("within", each.within), dates];
  return h("li", {}, h("span.claim", {}, each.description), h("span.why", {}, known.filter(Boolean).join("; "), citation(each.source)));
}

/** `subject` is `{text}`, or `{file, passage}`. */
export const drawing = (subject) => async (signal) => {
  const { svg, text } = await call("ucca", subject, signal);
  const key = Object.entries(CATEGORIES).map(([label, name]) => `${label}\u00a0${name}`).join(" · ");
  return { content: [picture(svg, `The UCCA graph of: ${text}`), hint(key)] };
};

export function offerPassages(sources) {
  const options = sources.flatMap(({ file, passages }) =>
    passages.map((passage) => h("option", { value: JSON.stringify({ file, passage }) }, `${file}: ${passage}`)),
  );
  fill($("#passage"), h("option", { value: "" }, "Or draw a passage from the sources…"), options).hidden = options.length === 0;
}
