// What this visitor has brought and rejected. It lives here, and goes with every request.

const MAX_REQUEST_BYTES = 10_000_000;
export const MAX_FILE_BYTES = 7_000_000; // base64 adds a third
export const CORRECTIONS = "<page>.corrections";

/** By name, each as the API takes it. */
export const documents = new Map();
/** Assumptions, by id. */
export const rejections = new Map();
/** The names of the documents that the server cannot read. */
export const unreadable = new Set();

const listeners = [];
export const onChange = (listener) => listeners.push(listener);
export const changed = () => listeners.forEach((listener) => listener());

/** The rejections, as the file that the command line would take. */
export function corrections() {
  const line = ({ id, claim }) => `reject ${id}  # ${claim.replace(/\s+/g, " ").slice(0, 200).toWellFormed()}\n`;
  return [...rejections.values()].map(line).join("");
}

export async function call(operation, parameters = {}, signal = undefined) {
  const sent = [...documents.values()].filter(({ name }) => operation === "sources" || !unreadable.has(name));
  if (rejections.size > 0) sent.push({ name: CORRECTIONS, text: corrections() });
  const body = new Blob([JSON.stringify({ ...parameters, documents: sent })]);
  if (body.size > MAX_REQUEST_BYTES) throw new Error("Your documents are too large together. Remove one.");
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(`api/${operation}`, { method: "POST", headers, body, signal }).catch((error) => {
    throw signal?.aborted ? error : new Error("The server does not answer. Is it still running?");
  });
  const isJson = /json/.test(response.headers.get("Content-Type"));
  const reply = await (isJson ? response.json() : response.text());
  if (!response.ok) throw new Error(reply.error ?? `The server answered with status ${response.status}.`);
  return reply;
}
