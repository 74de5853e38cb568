import { MIN_PASSWORD_LENGTH } from "@headgate/shared/contract";
import { PasswordInput } from "@mantine/core";
import { REQUIRED } from "../../components/form.tsx";
import { fieldError } from "../../components/form-dialog.tsx";

/** The form's field `password`. It can be shown, so it is not asked for twice. */
export function NewPassword({ label, error }: { label: string; error: unknown }) {
  return (
    <PasswordInput
      {...REQUIRED}
      name="password"
      label={label}
      description={`At least ${MIN_PASSWORD_LENGTH} characters.`}
      minLength={MIN_PASSWORD_LENGTH}
      autoComplete="new-password"
      visibilityToggleButtonProps={{ "aria-label": "Show the password", tabIndex: 0 }}
      error={fieldError(error, "password")}
    />
  );
}
