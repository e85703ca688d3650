// The part of wasm-bindgen's output that public/boot.js uses.
export default function init(): Promise<unknown>;
