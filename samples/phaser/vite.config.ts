import cubby from "cubby/vite";
import { defineConfig } from "vite";

export default defineConfig({ base: "./", plugins: [cubby()], server: { fs: { allow: [".."] } } });
