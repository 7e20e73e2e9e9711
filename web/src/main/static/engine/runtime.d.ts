/** TeaVM's loader, which the build puts beside this file. The exports are those of the class WorkerEngine. */
export function load(module: ArrayBuffer, options: { installImports(imports: Imports): void }): Promise<{
  exports: { answer(route: string, question: string, sink: (message: string) => void): void };
}>;

/** Of what the loader gives the module. */
export interface Imports {
  teavm: { createWeakRef(value: object | null, ...rest: unknown[]): { deref(): object | undefined } };
}
