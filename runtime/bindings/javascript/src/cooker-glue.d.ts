// The part of Emscripten's generated module that the cooker uses.
interface Glue {
  addFunction(callback: (...numbers: number[]) => number, signature: string): number;
}

interface Settings {
  instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): object;
}

export default function createCooker(settings: Settings): Promise<Glue>;
