import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

// `npm run dev` serves the pages itself and passes the API on to a running `spar serve`.
const service = process.env.SPAR_URL ?? "http://127.0.0.1:8080";

export default defineConfig({
  plugins: [react()],
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 1000, reportCompressedSize: false },
  server: { proxy: { "/v1": { target: service, ws: true }, "/healthz": service } },
});
