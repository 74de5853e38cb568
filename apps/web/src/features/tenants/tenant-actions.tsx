export function TenantActions(_: { slug: string }) {
  return null;
}
