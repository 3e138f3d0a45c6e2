/** What runs inside the worker. It is sent there as text, so it may use nothing from outside its own body. */

export function workerMain() {
  const LONGEST_OUTPUT = 20000;
  const DRIVER = `
import linecache, sys, traceback, warnings
from contextlib import redirect_stdout
from io import StringIO

def run(earlier, code, name):
    """Run the code after the boxes that it needs, in a new namespace. Return its error, if any."""
    namespace = {"__name__": "__main__"}
    linecache.cache[name] = (len(code), None, code.splitlines(True), name)
    try:
        with warnings.catch_warnings():
            # These are about Pyodide's own build of the libraries, not about the student's code.
            warnings.simplefilter("ignore", DeprecationWarning)
            warnings.filterwarnings("ignore", module="threadpoolctl")
            with redirect_stdout(StringIO()):
                for needed in earlier:
                    exec(needed, namespace)
            exec(compile(code, name, "exec"), namespace)
    except BaseException as error:
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == name]
        return "".join(traceback.format_list(frames[-3:]) + traceback.format_exception_only(error))
    finally:
        sys.stdout.flush()
    return ""

run
`;
  /** @type {any} */
  const scope = self;
  /** @type {any} */
  let pyodide;
  /** @type {(earlier: string[], code: string, name: string) => string} */
  let run;
  let printed = 0;
  let downloaded = 0;

  /**
   * @param {string} type
   * @param {string | number} [value]
   */
  const tell = (type, value = "") => scope.postMessage({ type, value });

  // Pyodide reports no progress, and waits for ever when one of its own files is missing.
  const plainFetch = scope.fetch.bind(scope);
  /** @type {typeof fetch} */
  async function watchedFetch(address, options) {
    try {
      const response = await plainFetch(address, options);
      if (!response.ok) throw new Error(`${response.status} ${address}`);
      const counter = new TransformStream({
        transform(chunk, next) {
          tell("downloaded", (downloaded += chunk.length));
          next.enqueue(chunk);
        },
      });
      const body = await new Response(response.body.pipeThrough(counter)).arrayBuffer();
      if (String(address).endsWith(".wasm") && !WebAssembly.validate(body)) throw new Error(`damaged ${address}`);
      // Some school servers do not know this type, and the browser insists on it for the interpreter.
      return new Response(body, { headers: { "Content-Type": "application/wasm" } });
    } catch (error) {
      tell("unavailable", String(error));
      return new Promise(() => {});
    }
  }

  /**
   * @param {string} address
   * @param {string} cut what ends an output that is too long
   */
  async function start(address, cut) {
    scope.importScripts(`${address}pyodide.js`);
    pyodide = await scope.loadPyodide({ indexURL: address });
    const decoder = new TextDecoder();
    const write = (/** @type {Uint8Array} */ bytes) => {
      if (printed <= LONGEST_OUTPUT) {
        const text = decoder.decode(bytes, { stream: true });
        tell("printed", text.slice(0, LONGEST_OUTPUT - printed));
        if ((printed += text.length) > LONGEST_OUTPUT) tell("printed", `\n${cut}\n`);
      }
      return bytes.length;
    };
    pyodide.setStdout({ write });
    pyodide.setStderr({ write });
    pyodide.setStdin({ error: true });
    run = pyodide.runPython(DRIVER);
  }

  /** @param {MessageEvent<import("./python.js").Job>} event */
  scope.onmessage = async ({ data: { address, earlier, code, files, words } }) => {
    try {
      scope.fetch = watchedFetch;
      if (!pyodide) await start(address, words.cut);
      const quietly = { messageCallback() {}, errorCallback: (/** @type {string} */ error) => tell("unavailable", error) };
      for (const source of [...earlier, code]) await pyodide.loadPackagesFromImports(source, quietly);
    } catch (error) {
      return tell("unavailable", String(error));
    } finally {
      scope.fetch = plainFetch;
    }
    tell("running");
    printed = 0;
    for (const [path, base64] of Object.entries(files)) {
      const target = `${pyodide.FS.cwd()}/${path}`;
      pyodide.FS.mkdirTree(target.slice(0, target.lastIndexOf("/")));
      pyodide.FS.writeFile(target, Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)));
    }
    try {
      tell("finished", run(earlier, code, words.file));
    } catch (error) {
      tell("crashed", String(error));
    }
  };
}
