// Opening and saving, and that nothing is lost on the way.
import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { levelOf, makeFolder, nativeHash, sample } from "./support.mjs";

const ROOM = levelOf([{ box: "room", from: [0, 0, 0], to: [8, 4, 8] }]);

export function testFiles(user) {
  const edit = () => user.press("1 a PageUp");

  it("asks for a missing tileset and image by name, and takes them when dropped", async () => {
    const drop = (name) => user.drop([sample(`levels/${name}`)]);
    await user.opening(() => drop("keep.tmj"));
    assert.match(await user.read("#wanted"), /needs keep.tsj\./);
    await user.pick("Control+o", [sample("levels/keep.tsj"), sample("levels/cubby.json")]);
    await user.waitFor("#wanted", "needs keep.png.");
    await drop("keep.png");
    await user.page.locator("#wanted").waitFor({ state: "detached" });
    await user.settle();
    assert.equal(await user.read("#hash"), nativeHash(sample("levels/keep.tmj")));
  });

  it("opens a folder, and refreshes a map that is saved there", async () => {
    const folder = makeFolder();
    cpSync(sample("many_maps"), join(folder, "maps"), { recursive: true });
    const path = join(folder, "maps/inn.tmx");
    await user.opening(() => user.pick("Control+Shift+O", folder), "outdoors");
    assert.equal(await user.read("#hash"), nativeHash(join(folder, "maps/outdoors.world")));
    await user.opening(() => user.drop([folder]), "inn");
    writeFileSync(path, readFileSync(path, "utf8").replace(/<object id="(\d+)"/, '<object id="$1" rotation="5"'));
    assert.notEqual(await user.read("#hash"), nativeHash(path));
    await user.waitFor("#hash", nativeHash(path));
  });

  it("saves in place, and never over another's change in silence", async () => {
    const path = join(makeFolder({ "room.cubs.json": `\uFEFF${ROOM}` }), "room.cubs.json");
    await user.openFolder(join(path, ".."));
    await edit();
    await user.press("Control+s");
    await user.waitFor("#notice", "is saved");
    assert.equal(readFileSync(path, "utf8"), `\uFEFF${await user.text()}`);
    assert.equal(await user.read("#hash"), nativeHash(path));
    await edit();
    writeFileSync(path, ROOM.replace("room", "theirs"));
    await user.page.keyboard.press("Control+s");
    await user.waitFor("dialog", "has changed on disk");
    await user.press("Enter");
    assert.match(readFileSync(path, "utf8"), /theirs/);
    const mine = await user.text();
    await user.page.getByText("Load the one on disk").click();
    await user.waitFor("#steps", "theirs");
    await user.press("Control+z");
    assert.equal(await user.text(), mine);
  });

  it("shows names as text, and the cooker's own message for a file that it cannot read", async () => {
    const name = '<img src=x onerror="document.title=1">';
    const steps = [
      { box: name, size: [4, 4, 4], walls: name },
      { mark: `${name}:+x`, gate: name },
    ];
    await user.openLevel(
      levelOf(steps, { objects: [{ name, class: "spawn", position: [99, 0, 0] }] }),
      "<b>.cubs.json",
    );
    await user.settle(true);
    for (const panel of ["#steps", "#inspector", "#findings"]) {
      assert.ok((await user.read(panel)).includes("<img src=x"), panel);
    }
    assert.equal(await user.page.locator("img, #level b").count(), 0);
    await user.openLevel('{"format": "cubs",\n "version": 1,}');
    assert.match(await user.read("#failure"), /^test.cubs.json:2: /);
    await user.openLevel("Dear diary", "notes.txt");
    assert.match(await user.read("#failure"), /this is not a level of any kind that Cubby reads/);
    await user.openLevel("CUBBY", "cut.cubby");
    assert.match(await user.read("#failure"), /Cook it again/);
  });

  it("warns before closing, and keeps unsaved work through a reload and a crash", async () => {
    await user.openFiles([join(makeFolder({ "a.cubs.json": ROOM }), "a.cubs.json"), sample("levels/cubby.json")]);
    await edit();
    const asked = [];
    user.page.once("dialog", (dialog) => dialog.accept(void asked.push(dialog.type())));
    const [text, hash] = [await user.text(), await user.read("#hash")];
    await user.page.reload();
    await user.settle();
    assert.deepEqual([asked, await user.text(), await user.read("#hash")], [["beforeunload"], text, hash]);
    await edit();
    const later = await user.text();
    const context = user.page.context();
    const control = await context.newCDPSession(user.page);
    await Promise.all([user.page.waitForEvent("crash"), void control.send("Page.crash").catch(() => undefined)]);
    await user.visit(context);
    assert.equal(await user.text(), later);
    assert.match(await user.read("#level"), /a.cubs.json\s+unsaved/);
  });
}
