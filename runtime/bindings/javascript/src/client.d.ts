// The types of the modules that the Vite plugin makes. Add "cubby/client" to `types` in tsconfig.json.
declare module "*.tmj" {
  const level: import("cubby").Level;
  export default level;
}
declare module "*.tmx" {
  const level: import("cubby").Level;
  export default level;
}
declare module "*.world" {
  const level: import("cubby").Level;
  export default level;
}
declare module "*.map" {
  const level: import("cubby").Level;
  export default level;
}
declare module "*.ldtk" {
  const level: import("cubby").Level;
  export default level;
}
declare module "*?cubby" {
  const level: import("cubby").Level;
  export default level;
}
