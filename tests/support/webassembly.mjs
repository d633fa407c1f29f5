// Runs the script on standard input on MicroPython's WebAssembly port, which has the real ulab.
// Usage: node webassembly.mjs DEVICE_FOLDER [WORKING_FOLDER]

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const PORT = "@micropython/micropython-webassembly-pyscript";

// This port has no native emitter, so viper functions run as bytecode over views of their buffers.
const VIPER_DECORATOR = /^[ \t]*@micropython\.(viper|native)\b.*$/gm;
const VIPER_CASTS = `
import builtins, uctypes

def _pointer(element, size):
    def cast(buffer):
        view = memoryview(buffer)
        layout = {"items": (uctypes.ARRAY, element | len(view) * view.itemsize // size)}
        return uctypes.struct(uctypes.addressof(view), layout).items
    return cast

builtins.ptr8 = _pointer(uctypes.UINT8, 1)
builtins.ptr16 = _pointer(uctypes.UINT16, 2)
builtins.ptr32 = _pointer(uctypes.INT32, 4)
builtins.uint = int
`;

const { loadMicroPython } = await import(`${PORT}/micropython.mjs`);
const url = createRequire(import.meta.url).resolve(`${PORT}/micropython-ulab.wasm`);
const python = await loadMicroPython({ url, heapsize: 32 << 20, pystack: 64 << 10 });

/**
 * @param {string} from
 * @param {string} to
 */
function copyTree(from, to) {
  python.FS.mkdirTree(to);
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    const [source, target] = [join(from, entry.name), `${to}/${entry.name}`];
    if (entry.isDirectory()) {
      copyTree(source, target);
    } else if (entry.name.endsWith(".py")) {
      python.FS.writeFile(target, readFileSync(source, "utf8").replace(VIPER_DECORATOR, ""));
    } else {
      python.FS.writeFile(target, readFileSync(source));
    }
  }
}

const [device, working] = process.argv.slice(2);
copyTree(device, "/lib");
if (working) {
  copyTree(working, "/working");
  python.FS.chdir("/working");
}
try {
  python.runPython(VIPER_CASTS);
  python.runPython(readFileSync(0, "utf8"));
} catch (error) {
  console.error(String(error));
  process.exitCode = 1;
}
