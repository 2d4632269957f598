// Assumptions, and rejecting them.

import { $, download, fill, h, titled } from "./dom.js";
import { changed, corrections, rejections } from "./session.js";
import { explained } from "./sources.js";

const SAVED_AS = "rejected.corrections";

function row(assumption, verb, act) {
  const onclick = () => {
    act();
    changed();
  };
  const { claim, kind, source } = assumption;
  const button = h("button", { onclick, "aria-label": `${verb}: ${claim}` }, verb);
  return h("li.assumption", {}, explained(h("span.claim", {}, claim), kind, source), button);
}

export function assuming(assumptions) {
  return titled("Assuming", assumptions.map((each) => row(each, "Reject", () => rejections.set(each.id, each))));
}

export function showRejections() {
  const hadFocus = $("#rejected").contains(document.activeElement);
  const rows = [...rejections.values()].map((each) => row(each, "Restore", () => rejections.delete(each.id)));
  const save = h("button.link", { onclick: () => download(SAVED_AS, corrections()) }, `Save as ${SAVED_AS}`);
  fill($("#rejected"), titled("Rejected", rows), rows.length > 0 && save);
  if (hadFocus) ($("#rejected button") ?? $("[aria-selected=true]")).focus();
}
