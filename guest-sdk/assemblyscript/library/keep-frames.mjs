// A compiler plug-in that keeps the bot's own functions from being inlined, so that backtraces and profiles show them.
// The language has no @noinline, and its optimiser would fold most of a bot into one function. @inline still works.

export default class KeepFrames {
  /** @param {{ runPasses(passes: string[]): void }} module */
  afterCompile(module) {
    for (const { internalPath } of this.program.sources) {
      if (internalPath.startsWith("~lib/")) continue;
      this.binaryen.setPassArgument("no-inline", `${internalPath}/*`);
      module.runPasses(["no-inline"]);
    }
  }
}
