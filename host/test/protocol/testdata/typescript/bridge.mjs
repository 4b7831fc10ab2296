// Passes each request from a test to the official client, which talks to the server on a port of
// this machine. The client checks every reply against MCP's schemas, and a tool's result against
// the tool's own output schema. A test connects, and sends the server's port as its first line.
import { connect, createServer } from "node:net";
import { createInterface } from "node:readline";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioServerTransport as Lines } from "@modelcontextprotocol/sdk/server/stdio.js";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/ajv";

// Compiling a schema is slow, and every test lists the same tools.
const ajv = new AjvJsonSchemaValidator();
const compiled = new Map();
const jsonSchemaValidator = {
  getValidator(schema) {
    const key = JSON.stringify(schema);
    return compiled.get(key) ?? compiled.set(key, ajv.getValidator(schema)).get(key);
  },
};

const methods = {
  initialize: (client, { protocolVersion }) => ({
    protocolVersion,
    capabilities: client.getServerCapabilities(),
    serverInfo: client.getServerVersion(),
    instructions: client.getInstructions(),
  }),
  "tools/list": (client, params) => client.listTools(params),
  "tools/call": (client, params) => client.callTool(params),
  "resources/list": (client, params) => client.listResources(params),
  "resources/templates/list": (client, params) => client.listResourceTemplates(params),
  "resources/read": (client, params) => client.readResource(params),
  "prompts/list": (client, params) => client.listPrompts(params),
  "prompts/get": (client, params) => client.getPrompt(params),
  "completion/complete": (client, params) => client.complete(params),
};

async function answer(client, method, params) {
  if (!methods[method]) {
    return { error: { code: -32601, message: `the bridge does not pass on ${method}` } };
  }
  try {
    return { result: await methods[method](client, params) };
  } catch ({ code, message, data }) {
    return { error: { code: Number.isInteger(code) ? code : -32603, message: message.replace(/^MCP error -?\d+: /, ""), data } };
  }
}

async function bridge(test) {
  const client = new Client({ name: "bridge", version: "1" }, { jsonSchemaValidator });
  let server;
  for await (const line of createInterface({ input: test, crlfDelay: Infinity })) {
    if (!server) {
      server = connect({ port: Number(line), host: "127.0.0.1", noDelay: true });
      await client.connect(new Lines(server, server));
      await client.listTools(); // it validates the results only of tools that it has listed
      continue;
    }
    const { id, method, params } = JSON.parse(line);
    if (id !== undefined) {
      test.write(JSON.stringify({ jsonrpc: "2.0", id, ...(await answer(client, method, params)) }) + "\n");
    }
  }
  server?.destroy();
}

const listener = createServer({ noDelay: true }, (test) => bridge(test).catch(console.error).finally(() => test.destroy()));
listener.listen(0, "127.0.0.1", () => console.log(listener.address().port));
process.stdin.on("end", () => process.exit()).resume();
