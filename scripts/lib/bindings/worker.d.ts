// The part of wasm-bindgen's output that public/worker-boot.js uses.
export default function init(options?: { module_or_path: WebAssembly.Module }): Promise<unknown>;
export function receive_call(message: unknown, scriptUrl: string): void;
export function receive_order(message: unknown, loadParser: () => Promise<unknown>): void;
