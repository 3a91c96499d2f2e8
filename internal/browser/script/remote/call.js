// Runs a call on the server, and passes the replies' prompts and navigation to the page script.

import { attachFiles, encodeArguments } from "./files.js";
import { epoch, followRedirect, relist } from "./list.js";
import { getCurrentTag, requiresSignIn, sendRequest } from "./tag.js";

/** How often a round is sent while instances reject it for its definition, as during a rolling deploy. */
const maxAttempts = 8;

/** @type {(page: PageScript, call: Call) => Promise<void>} */
export const forwardCall = async (page, call) => {
  const body = await encodeArguments(call).catch((error) => call.fail(`The arguments cannot be sent: ${error}.`, "invalid_input"));
  const reply = body && (await runApprovalRounds(page, call, body));
  if (!reply) return;
  if (reply.relist) await relist();
  if (reply.navigate) page.navigate(reply.navigate, call);
  attachFiles(call, reply);
  call.settle(reply.result);
};

/**
 * Sends the call, and again with the answer to each prompt, until a reply has no prompt.
 * @type {(page: PageScript, call: Call, body: string) => Promise<Reply | void>} It returns no reply if the call has failed.
 */
const runApprovalRounds = async (page, call, body) => {
  const src = getCurrentTag()?.src;
  if (!src) return call.fail("The page has changed; list the tools again.");
  const id = crypto.getRandomValues(new BigUint64Array(2)).join("-"); // randomUUID needs a secure context
  /** @type {Record<string, string>} */
  const parameters = {
    tool: call.tool.name,
    "webmcp-id": id,
    "webmcp-definition": call.tool.definition ?? "",
    "webmcp-epoch": epoch,
    "webmcp-progress": "",
  };
  // The server takes a closed connection for a network fault, and lets the run finish.
  const sendCancellation = () => sendRequest(src, { "webmcp-cancel": id }, { method: "POST", keepalive: true }).catch(() => {});
  call.signal.addEventListener("abort", () => call.isOpen && call.started && !isReadOnly(call) && sendCancellation());
  let earlierMayHaveRun = false;
  let answer = "approved";
  while (call.isOpen) {
    call.started = true;
    const reply = await postWithRetries(call, src, parameters, body).catch(() => "The server did not answer.");
    if (typeof reply === "string" && answer === "approved") return call.fail(reply);
    if (typeof reply === "string") return failAsDeclined(call, answer, earlierMayHaveRun);
    if (!reply.confirm) return reply;
    call.started = earlierMayHaveRun = reply.result.outcome === "unknown";
    answer = await page.confirm(reply.confirm, call.signal, call);
    parameters["webmcp-state"] = reply.confirm.state;
    parameters["webmcp-answer"] = answer;
  }
};

/**
 * Without an approval this round cannot have run, even if the server never got the answer.
 * @type {(call: Call, answer: string, earlierMayHaveRun: boolean) => void}
 */
const failAsDeclined = (call, answer, earlierMayHaveRun) => {
  call.started = earlierMayHaveRun;
  const isDeclined = answer === "declined";
  call.fail(isDeclined ? "The person declined. Do not try again unless they ask." : "The person did not answer. Ask them before trying again.", "declined");
};

/** @param {Call} call */
const isReadOnly = ({ tool: { annotations } }) => annotations?.readOnlyHint && !annotations.consequentialHint;

/** @type {typeof postCall} */
const postWithRetries = async (call, src, parameters, body) => {
  for (let attempt = 1; ; attempt++) {
    const reply = await postCall(call, src, parameters, body);
    if (typeof reply === "string" || !reply.retry || attempt === maxAttempts) return reply;
  }
};

/**
 * Sends one round. It returns the Handler's reply, or a message for any other response.
 * @type {(call: Call, src: string, parameters: Record<string, string>, body: string) => Promise<Reply | string>}
 */
const postCall = async (call, src, parameters, body) => {
  const init = { method: "POST", body, signal: call.signal };
  let response = await sendRequest(src, parameters, init);
  if (await followRedirect(src, response)) response = await sendRequest(src, parameters, init);
  const reply = await readReply(call, response).catch(() => {});
  if (reply?.tool === call.tool.name && reply.result) return reply;

  // The response is not from the Handler. It may be the response to the browser's own
  // resend of a request that ran, so it does not prove that a write was rejected.
  call.started = !isReadOnly(call) || response.ok || response.status >= 500;
  return describeResponse(response);
};

/** @type {(call: Call, response: Response) => Promise<Reply>} It reports each line of progress that precedes the reply. */
const readReply = async (call, response) => {
  const reader = /** @type {ReadableStream} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  for (let chunk; !(chunk = await reader.read()).done; ) {
    text += chunk.value;
    for (let end; text[0] === "[" && (end = text.indexOf("\n")) > 0; text = text.slice(end + 1)) {
      const [done, total, message] = JSON.parse(text.slice(0, end));
      call.reportProgress(done, total, message);
    }
  }
  return JSON.parse(text);
};

/** @param {Response} response */
const describeResponse = (response) => {
  const { status } = response;
  const prefix = "The server answered " + status;
  const delaySeconds = status === 429 || status === 503 ? parseRetryAfter(response.headers) : NaN;
  if (requiresSignIn(response)) return "Ask the person to sign in, or to reload the page.";
  if (delaySeconds >= 0) return `${prefix}; try again in ${delaySeconds > 1 ? delaySeconds + " seconds" : "1 second"}.`;
  if (status >= 500) return prefix + "; try again later.";
  if (status === 413) return prefix + "; the request is too large, so send less.";
  if (status === 400) return prefix + "; the person may need to reload the page."; // as for a stale CSRF token
  return prefix + (response.ok ? " with no result; the person may need to sign in." : ".");
};

/**
 * Returns the delay in seconds, or NaN. A date is compared with the server's clock, since the visitor's may be wrong.
 * @param {Headers} headers
 */
const parseRetryAfter = (headers) => {
  const value = headers.get("retry-after") ?? "";
  if (/^\d+$/.test(value)) return +value;
  const now = Date.parse(headers.get("date") ?? "") || Date.now();
  return Math.max(Math.ceil((Date.parse(value) - now) / 1000), 0);
};
