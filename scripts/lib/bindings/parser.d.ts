// The part of wasm-bindgen's output that public/worker-boot.js uses.
export default function init(): Promise<unknown>;
