// The part of wasm-bindgen's output that public/boot.js uses.
export default function init(options: { module_or_path: Response }): Promise<unknown>;
