"use server";

import type { ModelForm } from "@/lib/models/model-settings";
import type { MailForm } from "@/lib/office/messages/mail-settings";
import type { Result } from "@/lib/tools/results";
import { act, asAdmin } from "./act";

export async function saveModel(form: ModelForm): Promise<Result<void>> {
  return act(asAdmin(({ modelSettings }) => modelSettings.save(form)));
}

export async function saveMail(form: MailForm): Promise<Result<void>> {
  return act(asAdmin(({ mailSettings }) => mailSettings.save(form)));
}

export async function addSampleOffice(): Promise<Result<void>> {
  return act(asAdmin(({ sampleOffice }, { user }) => sampleOffice.add(user)));
}

export async function removeSampleOffice(): Promise<Result<void>> {
  return act(asAdmin(({ sampleOffice }, { user }) => sampleOffice.remove(user)));
}
