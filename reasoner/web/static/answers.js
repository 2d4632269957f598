// Verdicts and their proofs, for a question or for each sentence of a summary.

import { assuming } from "./assumptions.js";
import { $, counted, h, hint, titled } from "./dom.js";
import { call } from "./session.js";
import { citation, explained, light } from "./sources.js";

const MEANINGS = {
  yes: "It follows from the sources",
  no: "Its negation follows from the sources",
  unknown: "Neither it nor its negation follows from what was read",
  inconsistent: "It and its negation each follow from part of the sources",
  undecided: "The solver's budget ran out",
  unparsed: "It was not understood",
};

export const asking = (question) => async (signal) => {
  const answer = await call("ask", { question, strict: $("#strict").checked }, signal);
  return { content: [headline(answer, summary(answer)), evidence(answer)], citations: citationsOf(answer) };
};

export const checking = (claims) => async (signal) => {
  const answers = await call("check", { claims, strict: $("#strict").checked }, signal);
  const item = (answer) => {
    const ontoggle = ({ target }) => target.open && light(citationsOf(answer));
    const head = h("summary", {}, headline(answer, answer.claim.text));
    return h("details.judged", { name: "claims", ontoggle }, head, evidence(answer));
  };
  const supported = answers.filter((each) => each.verdict === "yes").length;
  return { content: [hint(`Supported: ${supported} of ${counted(answers.length, "sentence")}.`), answers.map(item)] };
};

function summary({ verdict, reason, values, complete, assumptions }) {
  if (values.length === 0) return `${MEANINGS[verdict]}${assumptions.length > 0 ? ", given what is assumed below" : ""}.`;
  return [h("strong", {}, values.join(", ")), !complete && !reason && h("span.hint", {}, " (others are not ruled out)")];
}

const headline = ({ verdict }, words) => h("span.headline", {}, h(`span.verdict.${verdict}`, {}, verdict), h("span", {}, words));

function evidence({ reason, proof, assumptions, unread }) {
  return [
    reason && h("p.notice", {}, reason),
    proof.length > 0 && h("ol.proof", { "aria-label": "Proof" }, proof.map(step)),
    assuming(assumptions),
    notRead("Not read, and may bear on it", unread.filter((each) => each.relevant)),
  ];
}

export function notRead(title, unread) {
  const row = ({ source, reason }) => h("li", {}, explained(source.text ?? source.file, reason, source));
  return titled(title, unread.map(row));
}

function step({ claim, rule, from, source }) {
  const premises = from.length > 0 && `from ${from.map((index) => index + 1).join(", ")}`;
  const why = [premises, rule !== "stated" && rule].filter(Boolean).join(": ");
  const trace = (isOn) => () => from.forEach((index) => item.parentNode?.children[index].classList.toggle("premise", isOn));
  const tracing = { onmouseenter: trace(true), onmouseleave: trace(false), onfocusin: trace(true), onfocusout: trace(false) };
  const item = h("li", tracing, h("span.claim", {}, claim), h("span.why", {}, why, citation(source)));
  return item;
}

function citationsOf({ proof, assumptions, unread }) {
  return [
    ...proof.map(({ source }, index) => ({ source, kind: "cited", label: index + 1 })),
    ...assumptions.map(({ source }) => ({ source, kind: "assumed" })),
    ...unread.filter((each) => each.source.line).map(({ source }) => ({ source, kind: "unread" })),
  ];
}
