// Wiring: the tabs, the forms, and what is done again when the sources change.

import { asking, checking } from "./answers.js";
import { showRejections } from "./assumptions.js";
import { acceptDocuments, actionsFor, addText, noteServed } from "./documents.js";
import { $, failure, fill, h } from "./dom.js";
import { drawing, offerPassages, timeline } from "./drawings.js";
import * as example from "./example.js";
import { findingList } from "./findings.js";
import { Panel } from "./panel.js";
import { CORRECTIONS, call, changed, documents, onChange, unreadable } from "./session.js";
import { annotate, list } from "./sources.js";
import { offerExamples, querying } from "./sparql.js";

let refreshing = new AbortController();
let listed; // settles once it is known which documents can be read
let served = [];
let found; // the findings of the sources as they are now

/** No request is sent before the unreadable documents are known, since one would spoil it. */
const whenListed = (work) => (signal) => listed.then(() => work(signal));

const panels = {
  ask: new Panel("ask"),
  check: new Panel("check"),
  findings: new Panel("findings", async () => findingList(await found)),
  timeline: new Panel("timeline", whenListed(timeline)),
  ucca: new Panel("ucca", whenListed(drawing({ text: $("#sentence").value }))),
  sparql: new Panel("sparql"),
};
const names = Object.keys(panels);
let current;

function select(name) {
  current = names.includes(name) ? name : names[0];
  for (const each of names) {
    panels[each].section.hidden = each !== current;
    Object.assign($(`#${each}-tab`), { ariaSelected: `${each === current}`, tabIndex: each === current ? 0 : -1 });
  }
  panels[current].reveal();
}

function redo() {
  for (const panel of Object.values(panels)) panel.invalidate();
  select(current);
}

const unlisted = (file) => ({ file, format: null, text: documents.get(file).text ?? null });

async function listSources(signal) {
  const all = await call("sources", {}, signal).catch((error) => {
    // The document that is to blame must be there to remove.
    if (!signal.aborted) list([...[...documents.keys()].map(unlisted), ...served], actionsFor);
    throw error;
  });
  const sources = all.filter((each) => each.file !== CORRECTIONS);
  served = sources.filter((each) => !documents.has(each.file));
  unreadable.clear();
  for (const each of sources) if (each.fault) unreadable.add(each.file);
  noteServed(served);
  list(sources, actionsFor);
  offerPassages(sources);
  $("#example").hidden = sources.length > 0;
  return sources.flatMap((each) => each.fault ?? []);
}

function refresh() {
  refreshing.abort();
  const { signal } = (refreshing = new AbortController());
  showRejections();
  fill($("#source-status"), h("p.working", {}, "Reading…"));
  listed = listSources(signal);
  found = listed.then(async (faults) => {
    annotate(faults);
    return [...faults, ...(await call("validate", {}, signal))];
  });
  found.then(
    (findings) => {
      const faults = findings.filter((each) => each.severity !== "info");
      annotate(findings.filter((each) => each.severity !== "info" || each.line));
      fill($("#finding-count"), faults.length > 0 && `${faults.length}`);
      fill($("#source-status"));
    },
    (error) => {
      if (signal.aborted) return;
      fill($("#finding-count"), "?");
      fill($("#source-status"), failure(error));
    },
  );
  redo();
}

function onSubmit(name, work) {
  $(`#${name} form`).onsubmit = (event) => {
    event.preventDefault();
    panels[name].run(whenListed(work()));
  };
}

onSubmit("ask", () => asking($("#question").value));
onSubmit("check", () => checking($("#claims").value));
onSubmit("ucca", () => drawing({ text: $("#sentence").value }));
onSubmit("sparql", () => querying($("#query").value));
$("#passage").onchange = ({ target }) => target.value && panels.ucca.run(whenListed(drawing(JSON.parse(target.value))));
$("#strict").onchange = redo;
$("#example").onclick = () => {
  for (const [name, text] of Object.entries(example.files)) addText(name, text);
  changed();
  select("ask");
  $("#question").value = example.question;
  $("#question").focus();
  $("#question").form.requestSubmit();
};

for (const name of names) $(`#${name}-tab`).onclick = () => select(name);
$("[role=tablist]").onkeydown = (event) => {
  const here = names.indexOf(current);
  const next = { ArrowLeft: here - 1, ArrowRight: here + 1, Home: 0, End: -1 }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  select(names.at(next % names.length));
  $(`#${current}-tab`).focus();
};
addEventListener("keydown", (event) => {
  const isCommand = event.ctrlKey || event.metaKey;
  if (event.key === "Enter" && isCommand && event.target.form) {
    event.preventDefault(); // or the key would go on to press the button that regains the focus
    event.target.form.requestSubmit();
  }
  if (event.key === "/" && !isCommand && !event.target.closest("input, textarea, select, dialog")) {
    event.preventDefault();
    select("ask");
    $("#question").focus();
    $("#question").select();
  }
});

acceptDocuments();
offerExamples();
onChange(refresh);
refresh();
