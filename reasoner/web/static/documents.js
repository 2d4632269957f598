// Bringing documents in: dropped, chosen, pasted, edited and removed.

import { $, failure, fill, h } from "./dom.js";
import { CORRECTIONS, MAX_FILE_BYTES, changed, documents } from "./session.js";

const MAX_DOCUMENTS = 199; // the rejections are one more
let served = new Set();
let edited = null;

export function noteServed(sources) {
  served = new Set(sources.map((each) => each.file));
}

export function actionsFor({ file, text }) {
  const remove = () => {
    documents.delete(file);
    $("#choose").focus();
    changed();
  };
  const button = (verb, onclick) => h("button.link", { onclick, "aria-label": `${verb} ${file}` }, verb);
  return documents.has(file) && [text !== null && button("Edit", () => edit(file, text, file)), button("Remove", remove)];
}

export function addText(name, text) {
  put({ name, text: text.toWellFormed() });
}

/** A document takes the place of the visitor's own of that name, but never of a served source. */
function put(content) {
  const name = unused(content.name.replace(/[\\/\x00-\x1f\x7f]/g, "_"), (each) => served.has(each));
  documents.set(name, { ...content, name });
}

function unused(name, isTaken) {
  let candidate = name;
  for (let n = 2; candidate === CORRECTIONS || isTaken(candidate); n++) candidate = name.replace(/(?=\.)|$/, `-${n}`);
  return candidate;
}

function edit(name, text, original = null) {
  edited = original;
  $("#editor-name").value = name;
  $("#editor-name").setCustomValidity("");
  $("#editor-text").value = text;
  $("#editor").showModal();
}

const compose = (text) => edit(unused("pasted.txt", (each) => served.has(each) || documents.has(each)), text);

const sizeOf = ({ text, base64 }) => text?.length ?? (base64.length * 3) / 4;

/** Files go as bytes, so that the server reads their encoding as it would on disk. */
async function addFiles(files) {
  const problems = [];
  const names = new Set();
  for (const file of files) {
    const name = unused(file.name, (each) => names.has(each)); // folders may hold namesakes
    names.add(name);
    const others = [...documents.values()].filter((each) => each.name !== name);
    try {
      if (others.length >= MAX_DOCUMENTS) throw new Error(`the page holds ${MAX_DOCUMENTS} documents`);
      if (others.reduce((sum, each) => sum + sizeOf(each), file.size) > MAX_FILE_BYTES) {
        throw new Error(`the page holds ${MAX_FILE_BYTES / 1e6} MB of documents; give larger ones to "reasoner serve"`);
      }
      put({ name, base64: await base64Of(file) });
    } catch (error) {
      problems.push(`${file.name} was not added: ${error.message}`);
    }
  }
  fill($("#refused"), problems.length > 0 && failure({ message: problems.join("\n") }));
  changed();
}

function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(";base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/** A dropped file, or all under a dropped folder that is not hidden. */
async function filesIn(entry) {
  if (entry.isFile) return [await new Promise((resolve, reject) => entry.file(resolve, reject))];
  const reader = entry.createReader();
  const files = [];
  for (let batch; (batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length > 0; ) {
    for (const each of batch) if (!each.name.startsWith(".")) files.push(...(await filesIn(each)));
  }
  return files;
}

async function dropped(event) {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.remove("dropping");
  const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
  const found = items.map((item) => (item.webkitGetAsEntry() ? filesIn(item.webkitGetAsEntry()) : item.getAsFile()));
  await Promise.all(found).then((files) => addFiles(files.flat().sort((a, b) => a.name.localeCompare(b.name))), (error) => fill($("#refused"), failure(error)));
}

export function acceptDocuments() {
  $("#choose").onclick = () => $("#files").click();
  $("#files").onchange = ({ target }) => {
    addFiles([...target.files]);
    target.value = "";
  };
  $("#paste").onclick = () => compose("");
  $("#editor-cancel").onclick = () => $("#editor").close();
  $("#editor-name").oninput = ({ target }) => {
    target.setCustomValidity(target.value !== edited && documents.has(target.value) ? "Another document has this name." : "");
  };
  $("#editor form").onsubmit = (event) => {
    event.preventDefault();
    const name = $("#editor-name").value;
    if (name !== edited) documents.delete(edited);
    addText(name.includes(".") ? name : unused(`${name}.txt`, (each) => documents.has(each)), $("#editor-text").value);
    $("#editor").close();
    changed();
  };
  addEventListener("paste", ({ target, clipboardData }) => {
    if (target.closest("input, textarea, dialog")) return;
    if (clipboardData.files.length > 0) addFiles([...clipboardData.files]);
    else setTimeout(compose, 0, clipboardData.getData("text/plain")); // later, or it would be pasted twice
  });
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", (event) => event.relatedTarget || document.body.classList.remove("dropping"));
  addEventListener("drop", dropped);
  addEventListener("beforeunload", (event) => {
    if ([...documents.values()].some((each) => "text" in each)) event.preventDefault(); // it is saved nowhere
  });
}
