import { tanstackRouter } from "@tanstack/router-plugin/vite";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [tanstackRouter(), react()],
  server: { proxy: { "/api": { target: process.env.HEADGATE_URL || "http://127.0.0.1:7420" } } },
  build: {
    // The content security policy allows no font from a data: address.
    assetsInlineLimit: 0,
    // The first versions with light-dark(), which the theme is written in.
    cssTarget: ["chrome123", "firefox120", "safari17.5"],
    chunkSizeWarningLimit: 800,
    // Small files compress badly, so what every page needs is one file, and so are the icons.
    rolldownOptions: {
      output: {
        codeSplitting: {
          groups: [
            { name: "shell", tags: ["$initial"] },
            { name: "icons", test: /lucide-react/ },
          ],
        },
      },
    },
  },
});
