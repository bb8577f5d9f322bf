import { type CSSVariablesResolver, createTheme, type MantineThemeOverride } from "@mantine/core";

// biome-ignore format: a scale a line, lightest first
export const theme: MantineThemeOverride = createTheme({
  colors: {
    pasture: ["#eef7f0", "#dcede1", "#b7dbc2", "#8fc9a2", "#6db886", "#4fa66e", "#388a58", "#2b6a45", "#23593a", "#1a452c"],
    gray: ["#f8f5ee", "#f1ede3", "#e7e1d4", "#dcd5c5", "#c9c1af", "#a59d8c", "#6b6558", "#514c42", "#38342d", "#23211e"],
    dark: ["#e6e3db", "#c4c1b8", "#a5a59b", "#74776e", "#41463f", "#353a34", "#2a2e29", "#1f231f", "#171a17", "#101210"],
  },
  primaryColor: "pasture",
  primaryShade: 7,
  black: "#23211e",
  fontFamily: "Inter, system-ui, sans-serif",
  headings: { fontFamily: "Fraunces, Georgia, serif", fontWeight: "600" },
  defaultRadius: "md",
  respectReducedMotion: true,
  cursorType: "pointer",
});

/** The library's own shades for these fall short of WCAG's contrast. */
export const contrastVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: { "--mantine-color-error": "#b02525", "--mantine-color-placeholder": "#756f61" },
  dark: {
    "--mantine-color-pasture-light": "#27452f",
    "--mantine-color-pasture-light-hover": "#2e5238",
    "--mantine-color-orange-light": "#4a3417",
    "--mantine-color-error": "#ff9c94",
    "--mantine-color-placeholder": "#9a9b91",
  },
});
