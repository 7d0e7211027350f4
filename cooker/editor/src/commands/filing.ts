// The commands that open, save and undo.
import * as icons from "lucide";
import type { Editor } from "../editor.js";
import type { Files } from "../files.js";
import type { Revert } from "../model/history.js";
import { chooseFiles, chooseFolder } from "../session/disk.js";
import { type Command, group } from "./command.js";

export function filingCommands(editor: Editor, files: Files): Command[] {
  const { session } = editor;
  const revert = (verb: string, change: Revert | undefined) => {
    session.revert(change);
    editor.say(change ? `${verb}: ${change.label.toLowerCase()}.` : "");
  };
  return [
    ...group("File", {}, [
      {
        id: "new",
        label: "New",
        title: "Start a new 3D level",
        keys: "Alt+N",
        icon: icons.FilePlus,
        run: () => files.create(),
      },
      {
        ...{ id: "open", label: "Open", title: "Open files", keys: "Ctrl+O", icon: icons.File },
        run: async () => files.take(await chooseFiles()),
      },
      {
        ...{ id: "folder", label: "Folder", title: "Open a folder", keys: "Ctrl+Shift+O", icon: icons.FolderOpen },
        run: async () => files.take(await chooseFolder()),
      },
      {
        ...{ id: "save", label: "Save", title: "Save", keys: "Ctrl+S", icon: icons.Save, run: () => files.save() },
        isEnabled: () => session.isEditable || session.workspace.unsaved.length > 0,
      },
    ]),
    ...group("Levels", {}, [
      { id: "samples", label: "Samples", title: "Open a sample", keys: "Alt+S", run: () => files.chooseSample() },
      {
        id: "levels",
        label: "Levels",
        title: "Open another level of these files",
        keys: "Alt+L",
        run: () => files.chooseLevel(),
      },
    ]),
    ...group("Export", {}, [
      {
        id: "blob",
        label: "Blob",
        title: "Export the cooked blob",
        keys: "Ctrl+E",
        icon: icons.Download,
        run: () => files.exportBlob(),
      },
      {
        ...{ id: "gltf", label: "glTF", title: "Export the glTF blockout", keys: "Ctrl+Shift+E", icon: icons.Download },
        isOffered: () => !editor.viewport.camera.isFlat,
        run: () => files.exportGltf(),
      },
    ]),
    ...group("History", {}, [
      {
        ...{ id: "undo", label: "Undo", title: "Undo", keys: "Ctrl+Z", icon: icons.Undo2 },
        isEnabled: () => session.history.canUndo,
        run: () => revert("Undone", session.history.undo()),
      },
      {
        ...{ id: "redo", label: "Redo", title: "Redo", keys: "Ctrl+Y Ctrl+Shift+Z", icon: icons.Redo2 },
        isEnabled: () => session.history.canRedo,
        run: () => revert("Redone", session.history.redo()),
      },
    ]),
  ];
}
