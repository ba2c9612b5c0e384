import type { Strings } from "./strings";

export const MAIL_ACCOUNTS = {
  mailAccounts: {
    title: ["Mail accounts", "邮箱账号"],
    back: ["Inbox", "收件箱"],
    yours: ["Your mail", "你的邮箱"],
    yoursHint: [
      "An account’s mail shows in your Inbox, and what you send leaves from its address. Syncing marks nothing as read. Your password is stored encrypted.",
      "连接后，邮件会显示在收件箱中，你发出的邮件也会使用该地址。同步不会把邮件标为已读。密码会加密保存。",
    ],
    settingsHint: [
      "Read and send your own mail here: Gmail, iCloud, QQ, 163 or any IMAP server.",
      "在这里收发你自己的邮件，支持 QQ、163、Gmail、iCloud 及任何 IMAP 服务器。",
    ],
    manage: ["Manage mail accounts", "管理邮箱账号"],
    connect: ["Connect an account", "连接邮箱"],
    confirm: ["Connect", "连接"],
    connected: [
      "Connected {email}. Its newest mail comes first.",
      "已连接 {email}，将从最新的邮件开始同步。",
    ],
    isDefault: ["Default", "默认"],
    makeDefault: ["Send new mail from here", "新邮件从这里发出"],
    syncNow: ["Sync now", "立即同步"],
    syncedAt: ["Synced {when}", "同步于 {when}"],
    neverSynced: ["Not synced yet", "尚未同步"],
    starting: ["Fetching mail for {email}…", "正在收取 {email} 的邮件…"],
    progress: [
      "Fetching mail for {email}, newest first: {fetched, number} of {total, number}",
      "正在收取 {email} 的邮件（从新到旧）：{fetched, number} / {total, number}",
    ],
    broken: ["{email} is not syncing.", "{email} 无法同步。"],
    mend: ["Check the account", "检查账号"],

    change: ["Password and servers", "密码和服务器"],
    changed: ["{email} works, and is saved.", "{email} 连接正常，已保存。"],
    email: ["E-mail address", "邮箱地址"],
    provider: ["Provider", "服务商"],
    providerHint: [
      "For a company address, choose who hosts its mail.",
      "如果是公司邮箱，请选择提供该邮箱的服务商。",
    ],
    open: ["Open {site}", "打开 {site}"],
    keepPassword: ["Leave it empty to keep the saved one.", "留空则沿用已保存的密码。"],
    servers: ["Server settings", "服务器设置"],
    imap: ["Receiving (IMAP)", "收信（IMAP）"],
    smtp: ["Sending (SMTP)", "发信（SMTP）"],
    imap_host: ["IMAP server", "IMAP 服务器"],
    smtp_host: ["SMTP server", "SMTP 服务器"],
    imap_port: ["IMAP port", "IMAP 端口"],
    smtp_port: ["SMTP port", "SMTP 端口"],
    imap_security: ["IMAP encryption", "IMAP 加密方式"],
    smtp_security: ["SMTP encryption", "SMTP 加密方式"],
    byPort: ["By port", "按端口"],
    username: ["User name", "用户名"],
    usernameHint: ["Only if it is not the address.", "仅在与邮箱地址不同时填写。"],
    test: ["Test", "测试"],
    imapWorks: ["The inbox opened.", "已成功打开收件箱。"],
    smtpWorks: ["The login was accepted. Nothing was sent.", "登录成功，未发送任何邮件。"],

    disconnect: ["Disconnect", "断开"],
    disconnectTitle: ["Disconnect {email}?", "断开 {email}？"],
    disconnectHint: [
      "Deskhand forgets the password and removes its copy of this account’s mail. Nothing is deleted on the mail server. Mail from this address that still waits for approval can no longer be sent, and drafts and other changes that have not synced yet are lost.",
      "Deskhand 将删除已保存的密码，并移除这里的邮件副本，邮件服务器上的内容不受影响。从该地址发出、仍在等待确认的邮件将无法再发送，尚未同步的草稿和其他更改也会丢失。",
    ],
    disconnected: ["Disconnected {email}.", "已断开 {email}。"],
    hostsHint: [
      "For administrators. A server that a user enters cannot be on this machine’s private network, except these hosts. The list is shared with calendars. A mail server on another machine still needs a valid certificate.",
      "仅管理员可见。用户填写的服务器不能位于本机的内网，以下主机除外。此列表与日历共用。不在本机上的邮件服务器仍须具备有效证书。",
    ],
  },
} satisfies Strings;
