// Runs a plugin's script beside a page. The host calls next with its answer to
// the script's last request, and gets the following request, or the script's value.
(script) => {
  const requests = [];
  let wake = () => {};
  let answer = () => {};
  const ask = (request) => new Promise((resolve) => {
    requests.push([request, resolve]);
    wake();
  });
  const loaded = () => new Promise((resolve) => {
    if (document.readyState === "complete") resolve();
    else addEventListener("load", resolve);
  });
  const browser = {
    idle: () => loaded().then(() => ask({ do: "idle" })),
    load: (file) => ask({ do: "load", file }),
    clickable: () => ask({ do: "clickable" }),
    press: (key) => ask({ do: "press", key }),
    click: (x, y) => ask({ do: "click", x, y }),
    screenshot: () => ask({ do: "screenshot" }),
  };
  script(browser).then(
    (value) => ask({ do: "return", value: JSON.stringify(value ?? null) }),
  ).catch((error) => ask({ do: "throw", value: String(error) }));

  globalThis.provisoNext = async (result) => {
    answer(result);
    if (requests.length === 0) await new Promise((resolve) => { wake = resolve; });
    const [request, resolve] = requests.shift();
    answer = resolve;
    return request;
  };
}
