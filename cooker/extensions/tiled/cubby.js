// A Tiled extension: runs `cubby check` whenever a map is saved, and lists the findings in the Issues view.
// It needs Tiled 1.8 or later, and `cubby` on the PATH or named by the environment variable CUBBY.

/**
 * A finding of `cubby check --format json`.
 * @typedef {{code: string, severity: string, file: string, level: string, message: string, remedy: string,
 *            layer?: string, object?: number, tile?: number[], position?: number[]}} Finding
 */

/**
 * @param {string} path
 * @returns {{findings: Finding[], levels: {summary: string}[]}}
 */
function runCheck(path) {
    const process = new Process();
    try {
        const command = process.getEnv("CUBBY") || "cubby";
        if (!process.start(command, ["check", "--format", "json", path])) {
            throw new Error(`cannot run "${command}". Put it on the PATH, or name it in the variable CUBBY`);
        }
        process.waitForFinished(-1);
        const report = process.readStdOut();
        if (report === "") {
            throw new Error(process.readStdErr().trim() || "it ended without a report");
        }
        return JSON.parse(report);
    } finally {
        process.close();
    }
}

/**
 * The layers of a map or a group, with those of the groups in it.
 * @param {TileMap | GroupLayer} owner
 * @returns {Layer[]}
 */
function allLayers(owner) {
    let layers = [];
    for (let i = 0; i < owner.layerCount; i++) {
        const layer = owner.layerAt(i);
        layers = layers.concat(layer, layer.isGroupLayer ? allLayers(layer) : []);
    }
    return layers;
}

/**
 * Opens the file at fault, selects the object or tile, and scrolls to the place.
 * @param {Finding} finding
 */
function goTo(finding) {
    const asset = /\.(tmx|tmj|tsx|tsj|xml|json)$/i.test(finding.file) && !/cubby\.json$/.test(finding.file)
        ? tiled.open(finding.file) : null;
    if (!asset || !asset.isTileMap) {
        return;
    }
    const layers = allLayers(asset);
    const named = layers.find(layer => layer.name === finding.layer);
    if (named) {
        asset.currentLayer = named;
    }
    for (const layer of layers.filter(layer => layer.isObjectLayer)) {
        for (let i = 0; i < layer.objectCount; i++) {
            if (layer.objectAt(i).id === finding.object) {
                asset.selectedObjects = [layer.objectAt(i)];
            }
        }
    }
    let place = finding.position && {x: finding.position[0], y: finding.position[1]};
    if (finding.object === undefined && (finding.tile || place)) {
        const tile = finding.tile ? {x: finding.tile[0], y: finding.tile[1]} : asset.screenToTile(place.x, place.y);
        asset.selectedArea.set(Qt.rect(Math.floor(tile.x), Math.floor(tile.y), 1, 1));
        place = place || asset.tileToScreen(tile.x + 0.5, tile.y + 0.5);
    }
    if (place) {
        tiled.mapEditor.currentMapView.centerOn(place.x, place.y);
    }
}

/**
 * A script cannot take issues off the list, so each carries the time of its check.
 * @param {Asset} asset
 */
function check(asset) {
    if (!asset || !asset.isTileMap || asset.fileName === "") {
        return;
    }
    const heading = `Cubby ${Qt.formatTime(new Date(), "hh:mm:ss")}`;
    try {
        const report = runCheck(asset.fileName);
        for (const finding of report.findings) {
            const text = `${heading}, ${FileInfo.fileName(finding.file)}: ${finding.message} [${finding.code}]. ${finding.remedy}`;
            if (finding.severity === "error") {
                tiled.error(text, () => goTo(finding));
            } else {
                tiled.warn(text, () => goTo(finding));
            }
        }
        tiled.log(`${heading}, ${FileInfo.fileName(asset.fileName)}: ${report.levels.map(level => level.summary).join("; ")}`);
    } catch (error) {
        tiled.error(`${heading}: ${error.message}`, () => {});
    }
}

tiled.assetSaved.connect(check);
tiled.registerAction("CubbyCheck", () => check(tiled.activeAsset)).text = "Check the Saved Map with Cubby";
tiled.extendMenu("Map", [{separator: true}, {action: "CubbyCheck"}]);
