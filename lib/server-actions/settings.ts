"use server";

import type { ModelForm } from "@/lib/models/model-settings";
import type { ChannelForm } from "@/lib/office/messages/channels/channel-settings";
import type { MailForm } from "@/lib/office/messages/mail-settings";
import type { Result } from "@/lib/tools/results";
import { act, asAdmin } from "./act";

export async function saveModel(form: ModelForm): Promise<Result<void>> {
  return act(asAdmin(({ modelSettings }) => modelSettings.save(form)));
}

export async function saveMail(form: MailForm): Promise<Result<void>> {
  return act(asAdmin(({ mailSettings }) => mailSettings.save(form)));
}

export async function saveAllowedHosts(hosts: string): Promise<Result<void>> {
  return act(asAdmin(({ hostSettings }) => hostSettings.save(hosts)));
}

export async function saveChannel(form: ChannelForm): Promise<Result<void>> {
  return act(asAdmin(({ channelSettings }) => channelSettings.save(form)));
}

export async function removeChannel(name: string): Promise<Result<void>> {
  return act(asAdmin(({ channelSettings }) => channelSettings.remove(name)));
}

export async function addSampleOffice(): Promise<Result<void>> {
  return act(asAdmin(({ sampleOffice }, { user }) => sampleOffice.add(user)));
}

export async function removeSampleOffice(): Promise<Result<void>> {
  return act(asAdmin(({ sampleOffice }, { user }) => sampleOffice.remove(user)));
}
