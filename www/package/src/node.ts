/** Undefined in browsers. Node's modules are asked for at run time, so that bundlers never see them. */
export const nodeModule: NodeJS.Process['getBuiltinModule'] | undefined =
  globalThis.process?.getBuiltinModule;
