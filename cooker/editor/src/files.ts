// Opening, saving and watching files, with the questions that keep work from being lost.
import type { Editor } from "./editor.js";
import { NEW_LEVEL } from "./model/document.js";
import { Refusal } from "./model/edit.js";
import { insertItem, type Json, treeOf } from "./model/json-text.js";
import { type Batch, download, readDrop } from "./session/disk.js";
import { readInputs, keepDraft, recoverDraft } from "./session/drafts.js";
import { fileName, findFile, folderOf, sourceFileOf } from "./session/file-set.js";
import { Lane } from "./session/lane.js";
import { openSample, SAMPLES } from "./session/samples.js";
import { type Resolution, Workspace } from "./session/workspace.js";
import { ask, chooseFrom } from "./ui/dialogs.js";

const WATCH_MILLISECONDS = 700;
const SETTINGS = "cubby.json";
/** Files that are never the level, though they come with one. */
const COMPANIONS = /(^|\/)cubby\.json$|\.(png|jpe?g|gif|webp|bmp|ts[xj]|t[xj]|bin|mtl|ldtkl|tiled-project)$/i;

export class Files {
  /** What the workspace holds that can be opened. */
  levels: string[] = [];

  constructor(private readonly editor: Editor) {
    const { session } = editor;
    session.on(["level", "text"], () => this.keep());
    session.on(
      ["files"],
      () =>
        void readInputs(session.workspace, session.inputs).then(
          () => this.keep(),
          () => undefined,
        ),
    );
    addEventListener("beforeunload", (event) => this.workspace.unsaved.length > 0 && event.preventDefault());
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      const transfer = event.dataTransfer;
      if (transfer?.types.includes("Files")) {
        event.preventDefault();
        editor.attempt(async () => this.take(await readDrop(transfer)));
      }
    });
    void this.watch();
  }

  private get workspace(): Workspace {
    return this.editor.session.workspace;
  }

  /** What the level names and the page has not been given. */
  get wanted(): string[] {
    const { session, viewport } = this.editor;
    return [...new Set([...session.missing, ...viewport.missingImages].map(fileName))];
  }

  private keep(): void {
    const { workspace, path, inputs } = this.editor.session;
    keepDraft(workspace, path, inputs).catch(
      () =>
        workspace.unsaved.length > 0 && this.editor.say("This browser cannot keep a copy of unsaved work. Save often."),
    );
  }

  /** Returns whether there was unsaved work to go on with. */
  async start(): Promise<boolean> {
    const draft = await recoverDraft().catch(() => undefined);
    await this.show(draft?.workspace ?? openSample(SAMPLES[0]), draft?.path ?? SAMPLES[0].path);
    if (draft) {
      this.editor.say("Your unsaved work has been recovered.");
    }
    return draft !== undefined;
  }

  private async show(workspace: Workspace, path: string, levels = [path]): Promise<void> {
    this.levels = levels;
    await this.editor.session.open(workspace, path);
  }

  private async mayLeave(): Promise<boolean> {
    const { unsaved } = this.workspace;
    if (unsaved.length === 0) {
      return true;
    }
    const answers = { save: "Save", discard: "Discard changes", cancel: "Cancel" };
    const answer = await ask("Save your changes?", `${unsaved.join(" and ")} has changes that are not saved.`, answers);
    if (answer === "save") {
      await this.save();
    }
    return answer === "discard" || this.workspace.unsaved.length === 0;
  }

  async create(): Promise<void> {
    if (await this.mayLeave()) {
      const workspace = new Workspace({ files: [] });
      workspace.create("level.cubs.json", NEW_LEVEL).saved = NEW_LEVEL;
      await this.show(workspace, "level.cubs.json");
    }
  }

  async chooseSample(): Promise<void> {
    const sample = await chooseFrom("Open a sample", SAMPLES, ({ title, path }) => ({ label: title, detail: path }));
    if (sample && (await this.mayLeave())) {
      await this.show(openSample(sample), sample.path);
    }
  }

  /** Edits to other levels of the workspace stay, and Save writes them all. */
  async chooseLevel(): Promise<void> {
    const path = await chooseFrom("Open a level", this.levels, (label) => ({ label }));
    if (path !== undefined) {
      await this.show(this.workspace, path, this.levels);
    }
  }

  private async listLevels(workspace: Workspace): Promise<string[]> {
    const lister = new Lane(() => ({ files: workspace.files, texts: {}, path: "", blob: new Uint8Array(), open: [] }));
    const { levels = [], others = [] } = (await lister.ask("listLevels").finally(() => lister.close())) ?? {};
    const pictures = others.filter((path) => COMPANIONS.test(path));
    const found = [...levels, ...others.filter((path) => !pictures.includes(path))];
    // A file that is not a level is opened all the same, so that the cooker can say what is wrong with it.
    const unknown = [...workspace.files.loose].filter((path) => !COMPANIONS.test(path));
    const likely = [found, unknown, pictures, [...workspace.files.loose]].find((paths) => paths.length > 0) ?? [];
    return workspace.folder ? [...new Set([...likely, ...pictures])] : likely;
  }

  /** Files that the open level lacks join it. Any others are opened in its place. */
  async take(batch: Batch): Promise<void> {
    const { session } = this.editor;
    const names = batch.files.map(({ path }) => fileName(path));
    const isForThisLevel = names.some((name) => this.wanted.includes(name)) || names.every((name) => name === SETTINGS);
    if (names.length === 0) {
      return;
    }
    if (isForThisLevel && batch.folder === undefined) {
      this.workspace.add(batch);
      session.rebuild();
      return;
    }
    const workspace = new Workspace(batch);
    const levels = await this.listLevels(workspace);
    if (levels.length === 0) {
      throw new Refusal(`There is no level in ${batch.folder?.name}.`);
    }
    const proper = levels.filter((path) => !COMPANIONS.test(path));
    const path = proper.length > 1 ? await chooseFrom("Open a level", levels, (label) => ({ label })) : levels[0];
    if (path !== undefined && (await this.mayLeave())) {
      await this.show(workspace, path, levels);
    }
  }

  private resolveConflict(path: string): Promise<Resolution> {
    const answers = { cancel: "Cancel", download: "Download mine as a copy", overwrite: "Overwrite it" };
    const problem = `${path} has changed on disk since it was opened here. Saving would lose those changes.`;
    return ask("The file has changed", problem, answers).then((answer) => answer ?? "cancel");
  }

  async save(): Promise<void> {
    const { workspace } = this;
    const { session } = this.editor;
    const paths = workspace.unsaved.length > 0 || !session.isEditable ? workspace.unsaved : [session.path];
    for (const path of paths) {
      const outcome = await workspace.save(path, () => this.resolveConflict(path));
      const outcomes = { written: "is saved", downloaded: "has been downloaded", cancelled: "was not saved" };
      this.editor.say(`${fileName(path)} ${outcomes[outcome]}.`);
    }
    session.announce("text");
  }

  /** Takes a text from the disk in place of the edited one. It can be undone. */
  async reload(path: string): Promise<void> {
    const text = await this.workspace.accept(path);
    if (text !== undefined) {
      this.editor.session.commit({ label: "Reload", text }, path);
    }
    this.editor.session.announce("text");
  }

  private async lookAtDisk(): Promise<void> {
    const { session } = this.editor;
    const { workspace } = this;
    const changed = await workspace.refresh([sourceFileOf(workspace.files, session.path), ...session.inputs]);
    const hasMore = this.wanted.length > 0 && (await workspace.rescan());
    if (workspace !== this.workspace || (changed.length === 0 && !hasMore)) {
      return;
    }
    for (const { path, text } of changed) {
      if (text !== undefined && !workspace.conflicts.has(path)) {
        await this.reload(path);
      }
    }
    session.rebuild();
  }

  private async watch(): Promise<void> {
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, WATCH_MILLISECONDS));
      if (!this.editor.tool.isModal) {
        await this.lookAtDisk().catch(() => undefined);
      }
    }
  }

  /** Adds a rule to the settings that the level uses, or to new ones beside it. */
  async addRule(rule: string): Promise<void> {
    const { session } = this.editor;
    const { workspace } = this;
    const used = session.inputs.find((path) => fileName(path) === SETTINGS);
    const path = used ? (findFile(workspace.files, used)?.path ?? used) : folderOf(session.path) + SETTINGS;
    const { text } = (await workspace.edit(path)) ?? workspace.create(path, "{}\n");
    if (treeOf(text) === undefined) {
      throw new Refusal(`${path} is not valid JSON.`);
    }
    session.commit({ label: "Add rule", text: insertItem(text, "rules", JSON.parse(rule) as Json) }, path);
  }

  private get stem(): string {
    return fileName(this.editor.session.path)
      .replace(/(\.cubs)?\.\w+(?=#|$)/g, "")
      .replace("#", "-");
  }

  private cooked() {
    const { cooked, errors, isCooking } = this.editor.session;
    if (cooked === undefined || errors.length > 0 || isCooking) {
      throw new Refusal(isCooking ? "The level is still being cooked." : "The level does not cook as it is now.");
    }
    return cooked;
  }

  exportBlob(): void {
    download(`${this.stem}.cubby`, this.cooked().blob.slice());
  }

  async exportGltf(): Promise<void> {
    this.cooked();
    const text = await this.editor.session.slow.ask("exportGltf");
    if (text !== undefined) {
      download(`${this.stem}.gltf`, text);
    }
  }
}
