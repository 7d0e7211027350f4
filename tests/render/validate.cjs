// Runs Khronos's glTF validator: node validate.cjs FILE NAME
const {readFileSync} = require("node:fs");
const {validateBytes} = require("gltf-validator");

const [path, name] = process.argv.slice(2);
validateBytes(new Uint8Array(readFileSync(path)), {maxIssues: 0}).then(({issues, info}) => {
    const faults = issues.messages.filter(
        (issue) => issue.severity <= 1 || issue.code === "ACCESSOR_INDEX_TRIANGLE_DEGENERATE");
    console.log(`${name}: ${info.totalTriangleCount} triangles, ${faults.length} faults`);
    faults.slice(0, 10).forEach((issue) => console.log(`  ${issue.pointer}: ${issue.message}`));
    process.exitCode = faults.length > 0 ? 1 : 0;
});
