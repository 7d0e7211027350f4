// The built page, driven by mouse and keyboard. One page serves all the tests, since it is slow to start without a GPU.
import { after, before, beforeEach, describe } from "node:test";
import { testBuilding } from "./building.mjs";
import { testFiles } from "./files.mjs";
import { Driver, launch } from "./support.mjs";
import { testViewing } from "./viewing.mjs";

describe("the page", () => {
  const user = new Driver();
  let browser;
  before(async () => {
    browser = await launch();
    await user.start(browser, { width: 1024, height: 640 });
  });
  beforeEach(() => user.press("Escape Escape"));
  after(() => browser.close());
  testViewing(user);
  testBuilding(user);
  testFiles(user);
});
