// The calls of the C library that Emscripten answers wrongly for a program on the real file system: it takes every
// path to be a POSIX one and every stream to be a terminal, and it sleeps by spinning.
/* global mergeInto, LibraryManager, UTF8ToString, stringToUTF8, HEAP32, require, process */
mergeInto(LibraryManager.library, {
  node_realpath: function (path, resolved) {
    const longestPath = 4096;
    try {
      stringToUTF8(
        require("fs").realpathSync(UTF8ToString(path)).split(require("path").sep).join("/"),
        resolved,
        longestPath,
      );
      return resolved;
    } catch (error) {
      return error && 0;
    }
  },
  node_getcwd: function (folder, size) {
    stringToUTF8(process.cwd().split(require("path").sep).join("/"), folder, size);
    return folder;
  },
  node_isatty: function (descriptor) {
    return require("tty").isatty(descriptor);
  },
  node_nanosleep: function (duration) {
    const milliseconds = HEAP32[duration >> 2] * 1e3 + HEAP32[(duration >> 2) + 1] / 1e6;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
    return 0;
  },
});
