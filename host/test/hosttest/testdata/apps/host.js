// A client's side of MCP Apps, on the official bridge. The test's server passes /rpc on to Proviso.
import { AppBridge, PostMessageTransport, RESOURCE_MIME_TYPE, getToolUiResourceUri } from "@modelcontextprotocol/ext-apps/app-bridge";

async function rpc(method, params) {
  const response = await fetch(`/rpc/${method}`, { method: "POST", body: JSON.stringify(params) });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

async function until(what, find) {
  for (const end = Date.now() + 60000; Date.now() < end; await new Promise((resolve) => setTimeout(resolve, 25))) {
    if (find()) return find();
  }
  throw new Error(`no ${what} in: ${shown().slice(0, 2000)}`);
}

let frame;
const roots = () => [frame.contentDocument, frame.contentDocument.getElementById("paper")?.shadowRoot].filter(Boolean);
const found = (selector) => roots().flatMap((root) => [...root.querySelectorAll(selector)]);
const shown = () => found("body").map((body) => body.innerText).join("\n");

// mount calls a tool, and shows the result in the tool's app.
window.mount = async (name, input, able = { serverTools: {}, serverResources: {}, updateModelContext: { text: {} } }) => {
  const { tools } = await rpc("tools", {});
  const [page] = (await rpc("read", { uri: getToolUiResourceUri(tools.find((tool) => tool.name === name)) })).contents;
  if (page.mimeType !== RESOURCE_MIME_TYPE || page._meta.ui.csp.connectDomains.length > 0) throw new Error("this is not an app");
  const result = await rpc("call", { name, arguments: input });
  await window.bridge?.teardownResource({});
  await window.bridge?.close();
  frame = Object.assign(document.createElement("iframe"), { sandbox: "allow-scripts allow-same-origin", style: "display:block;width:100%;border:0" });
  document.body.replaceChildren(frame);
  const bridge = window.bridge = new AppBridge(null, { name: "test", version: "1" }, able, { hostContext: { theme: "light" } });
  bridge.onreadresource = (params) => rpc("read", params);
  bridge.oncalltool = (params) => rpc("call", params);
  bridge.onupdatemodelcontext = async (params) => (window.told = JSON.stringify(params), {});
  bridge.onsizechange = ({ height }) => { frame.style.height = `${height}px`; };
  const ready = new Promise((resolve) => { bridge.oninitialized = resolve; });
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.srcdoc = page.text;
  await ready;
  await bridge.sendToolInput({ arguments: input });
  await bridge.sendToolResult(result);
  return JSON.stringify(result);
};

// see waits for an element, and returns the app's text.
window.see = async (selector) => {
  await until(selector, () => found(selector)[0]);
  await until("fitting frame", () => Math.abs(frame.offsetHeight - frame.contentDocument.documentElement.offsetHeight) <= 1);
  if (found("marquee").length > 0) throw new Error("text became markup");
  if (frame.contentDocument.documentElement.scrollWidth > frame.offsetWidth) throw new Error("the app is wider than its frame");
  return shown();
};

window.press = async (label) => {
  (await until(label, () => found("button, a").find((control) => control.textContent.includes(label))))
    .dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
  return label;
};

window.hear = () => until("word for the model", () => window.told);

window.dress = async (theme) => {
  window.bridge.setHostContext({ theme });
  return until(theme, () => frame.contentDocument.documentElement.style.colorScheme === theme && theme);
};
