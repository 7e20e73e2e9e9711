/** TeaVM's loader, which the build puts beside this file. The exports are those of the class WorkerEngine. */
export function load(module: ArrayBuffer): Promise<{
  exports: { answer(route: string, question: string, sink: (message: string) => void): void };
}>;
