"""What the band has to say to the writer."""

from impetus_lock.text.language import Phrase

NO_ADAPTER = Phrase(
    "No Bluetooth LE adapter was found. Plug one in; writing works without it.",
    "未找到低功耗蓝牙适配器。请插入适配器；没有它也不影响写作。",
)
POWERED_OFF = Phrase("Bluetooth is off. Turn it on.", "蓝牙已关闭。请打开蓝牙。")
DENIED = Phrase(
    "The system does not let this program use Bluetooth. Allow it for your terminal and editor.",
    "系统不允许本程序使用蓝牙。请为终端和编辑器开启蓝牙权限。",
)
NO_SERVICE = Phrase(
    "The system's Bluetooth service does not answer ({reason}). Start it (on Linux, BlueZ).",
    "系统的蓝牙服务没有响应（{reason}）。请启动该服务（Linux 上为 BlueZ）。",
)
NOT_FOUND = Phrase(
    "{address} was not found. Bring it near, and disconnect it from any phone or browser.",
    "未找到 {address}。请把它放近一些，并断开它与手机或浏览器的连接。",
)
LINK_LOST = Phrase(
    "The link to the band was lost ({reason}). Bring it nearer.",
    "与手环的连接已断开（{reason}）。请把它放近一些。",
)
UNSUPPORTED = Phrase(
    "{device} offers neither Nordic UART nor Immediate Alert, so it cannot be a band. "
    "Use a Bangle.js 2, or a tag that has Immediate Alert.",
    "{device} 既不支持 Nordic UART，也不支持 Immediate Alert，无法用作手环。"
    "请使用 Bangle.js 2，或支持 Immediate Alert 的防丢器。",
)
APP_CLOSED = Phrase(
    "The watch is linked, but its app does not answer. Open Impetus Lock on the watch; "
    "`impetus band app` prints the app.",
    "手表已连接，但其应用没有响应。请在手表上打开 Impetus Lock；`impetus band app` 可输出该应用。",
)
OTHER_VERSION = Phrase(
    "The watch's app speaks protocol {theirs}, and this program {ours}. "
    "Install the one that `impetus band app` prints.",
    "手表应用的协议是第 {theirs} 版，本程序是第 {ours} 版。请安装 `impetus band app` 输出的应用。",
)
LOW_BATTERY = Phrase("Band battery at {percent}%: charge it", "手环电量剩 {percent}%，请充电")
FOLDER_UNUSABLE = Phrase(
    "The band's folder {path} cannot be used: {reason}. Make it writable, or set IMPETUS_HOME to "
    "a folder that is.",
    "无法使用手环的文件夹 {path}：{reason}。请确保它可写，或把 IMPETUS_HOME 设为可写的文件夹。",
)
PAIRING_DAMAGED = Phrase(
    "{path} is damaged. Run `impetus band pair` again, or `impetus band forget`.",
    "{path} 已损坏。请重新运行 `impetus band pair`，或运行 `impetus band forget`。",
)
SEARCHING = Phrase("Looking for it.", "正在查找。")
LINKED = Phrase("It is linked.", "已连接。")
ENERGY_LOW = Phrase("Your pulse is slow. Energy low?", "心率偏慢。有点累？")
ENERGY_OK = Phrase("Your pulse is as usual. Energy OK?", "心率如常。精力还可以？")
ENERGY_HIGH = Phrase("Your pulse is lively. Energy high?", "心率活跃。精力满血？")

NO_RADIO = (NO_ADAPTER, POWERED_OFF, DENIED)
