// The WebAssembly command splits paths only at forward slashes, which Windows accepts too.

/** An argument with a Windows path in it, as the command reads paths. */
export function portableArgument(word: string): string {
  return word.replace(/^(--[a-z-]+=)?\\\\\?\\(?=[a-z]:)/i, "$1").replaceAll("\\", "/");
}
