import { ensureChromium } from "./browser.ts";
import { builtProduct } from "./product.ts";

export default async function setUp() {
  ensureChromium();
  await builtProduct();
}
