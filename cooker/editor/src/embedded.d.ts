// What build.mjs puts into the bundles.

declare module "#worker" {
  const source: string;
  export default source;
}

declare module "#samples" {
  /** Each file's contents are in base64. */
  const samples: { title: string; path: string; files: Record<string, string> }[];
  export default samples;
}
