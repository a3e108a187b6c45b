/** marbler.wasm in base 64. scripts/package puts it into the module under this name. */
declare module 'marbler-wasm' {
  const base64: string;
  export default base64;
}
