import {
  type CSSVariablesResolver,
  createTheme,
  defaultVariantColorsResolver,
  type VariantColorsResolver,
} from "@mantine/core";

/** Mantine's colour names, as the tones of theme.css. */
const TONES: Record<string, string> = {
  red: "danger",
  yellow: "warning",
  green: "success",
  blue: "info",
  violet: "accent",
};

const variantColorResolver: VariantColorsResolver = (input) => {
  const colors = defaultVariantColorsResolver(input);
  const tone = TONES[input.color ?? ""];
  const color = tone ? `var(--hg-${tone})` : "var(--hg-text)";
  const tint = tone ? `var(--hg-${tone}-bg)` : "var(--hg-hover)";
  switch (input.variant) {
    case "filled":
      return tone
        ? {
            ...colors,
            background: color,
            hover: `color-mix(in srgb, ${color} 85%, var(--hg-ink))`,
            color: "var(--hg-on-ink)",
          }
        : { ...colors, background: "var(--hg-ink)", hover: "var(--hg-ink-hover)", color: "var(--hg-on-ink)" };
    case "light":
      return { ...colors, background: tint, hover: `color-mix(in srgb, ${color} 8%, ${tint})`, color };
    case "subtle":
      return { ...colors, hover: tint, color };
    case "outline":
      return { ...colors, hover: tint, color, border: `1px solid color-mix(in srgb, ${color} 45%, transparent)` };
    default:
      return colors;
  }
};

export const theme = createTheme({
  fontFamily: '"Inter Variable", system-ui, sans-serif',
  fontFamilyMonospace: '"JetBrains Mono Variable", ui-monospace, monospace',
  fontSizes: { xs: "0.75rem", sm: "0.875rem", md: "1rem", lg: "1.125rem", xl: "1.375rem" },
  headings: {
    fontWeight: "600",
    sizes: { h1: { fontSize: "1.375rem" }, h2: { fontSize: "1rem" }, h3: { fontSize: "0.875rem" } },
  },
  colors: {
    dark: [
      "#ececf0",
      "#c3c5cd",
      "#9fa3af",
      "#717582",
      "#3c3f4a",
      "#282a32",
      "#1a1c21",
      "#141519",
      "#0c0d10",
      "#08090b",
    ],
    water: [
      "#ecf4fd",
      "#d5e7fb",
      "#a9cef7",
      "#7ab8ff",
      "#4f9bee",
      "#2c80dc",
      "#176cc4",
      "#0b5cad",
      "#094b8e",
      "#083b6f",
    ],
  },
  primaryColor: "water",
  primaryShade: { light: 7, dark: 6 },
  black: "#17181c",
  defaultRadius: 7,
  cursorType: "pointer",
  respectReducedMotion: true,
  variantColorResolver,
  components: {
    // Mantine asks the colour resolver only where a variant is named.
    Button: { defaultProps: { variant: "filled" } },
    // It is a header element, which would count as a second banner.
    ModalHeader: { defaultProps: { role: "none" } },
    Text: { defaultProps: { size: "sm" } },
    Anchor: { defaultProps: { inherit: true } },
    Tooltip: {
      defaultProps: { multiline: true, maw: 340, fz: "xs", events: { hover: true, focus: true, touch: true } },
    },
    Menu: { defaultProps: { shadow: "md", position: "bottom-end", withInitialFocusPlaceholder: false } },
    Modal: {
      defaultProps: {
        radius: 12,
        closeButtonProps: { "aria-label": "Close" },
        overlayProps: { backgroundOpacity: 0.45 },
      },
    },
  },
});

const variables = {
  "--mantine-color-body": "var(--hg-surface)",
  "--mantine-color-text": "var(--hg-text)",
  "--mantine-color-dimmed": "var(--hg-muted)",
  "--mantine-color-placeholder": "light-dark(#70747f, #868a96)",
  "--mantine-color-anchor": "var(--hg-info)",
  "--mantine-color-error": "var(--hg-danger)",
  "--mantine-color-default": "var(--hg-surface)",
  "--mantine-color-default-hover": "var(--hg-subtle)",
  "--mantine-color-default-color": "var(--hg-text)",
  "--mantine-color-default-border": "var(--hg-border-strong)",
  ...Object.fromEntries(
    Object.entries(TONES).map(([name, tone]) => [`--mantine-color-${name}-text`, `var(--hg-${tone})`]),
  ),
};

export const cssVariablesResolver: CSSVariablesResolver = () => ({ variables: {}, light: variables, dark: variables });
