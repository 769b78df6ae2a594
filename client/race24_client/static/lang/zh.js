// Simplified Chinese, written by a language model.

/** @type {Language} */
export default {
  // Everywhere
  "back": "返回", "home": "首页", "retry": "重试", "reload": "刷新", "you": "你", "comma": "，",
  "seconds": "{n} 秒", "points": "分", "andMore": "另有 {n} 个", "backToRoom": "回到房间",
  "copy.done": "已复制。", "copy.failed": "此浏览器不允许自动复制，请选中链接后手动复制。",
  "load.failed": "这部分内容未能加载。请检查网络后刷新。", "load.waiting": "正在加载……", "sound.on": "打开声音",
  "sound.off": "静音",

  // Home and the way in
  "home.title": "四张牌，算\xa024\xa0点，比谁快。", "home.text": "每张牌用一次，只用加减乘除。无需注册，无需安装。",
  "home.solo": "单人练习", "home.host": "发起比赛", "home.rooms": "你的房间", "home.offered": "加入房间 {code}",
  "home.more": "更多", "occasion.friends": "朋友", "occasion.friends.text": "最先算出的人得分。",
  "occasion.class": "课堂", "occasion.class.text": "每个学生做适合自己的题，谁都不用等。", "occasion.party": "聚会",
  "occasion.party.text": "人人都能得分，比赛自动进行。", "join": "加入", "join.title": "加入房间", "join.name": "你的名字",
  "join.tapName": "点选你的名字", "join.takenName": "名字是灰色的？请让主持人解除占用。", "join.generated": "系统会为你取一个名字。",
  "join.continueAs": "以 {name} 的身份继续", "join.continueHost": "继续主持", "join.watch": "只观战",
  "knock": "这是我",
  "join.wayBack": "如果你在这里玩过，主持人同意后就能带着记录回来。",
  "join.known": "“{name}”已有人使用。是你吗？如果不是，请稍作修改。",
  "join.missing": "找不到房间 {code}", "join.claimed": "刚有人用这个名字加入了。如果那是你的名字，请让主持人解除占用。",
  "join.unread": "这不是本游戏的房间码或链接。房间码有六个字母，卡号有八个。",
  "join.isThisYou": "是你吗？",
  "join.moved": "有人在另一台设备上点了 {name}。请告诉老师，老师可以撤销。",
  "ending.cut": "链接不完整",
  "ending.cut.text": "链接缺少结尾。请完整复制后再试。",
  "join.itIs": "是，我是 {name}",
  "join.itIsNot": "不是，我是别人",
  "out.title": "退出登录",
  "invite.code": "房间码", "start": "开始", "start.again": "再来一场",
  "team.0": "狐狸队", "team.1": "鲸鱼队", "team.2": "青蛙队", "team.3": "蜜蜂队",
  "team.4": "猫头鹰队", "team.5": "熊猫队", "team.6": "水獭队", "team.7": "灰狼队",

  // The board
  "hand.number": "第 {number} 题", "hand.of": "第 {number} 题，共 {total} 题", "hand.make": "算出 {target}",
  "hand.getReady": "准备……", "hand.timeLeft": "剩余时间", "hand.done": "{done} / {total} 人已完成",
  "hand.rivals": "赛况", "hand.cardsLeft": "还剩 {n} 张牌", "op.+": "加", "op.-": "减", "op.*": "乘",
  "op./": "除以", "op.^": "乘方", "op.%": "取余", "tool.undo": "撤销", "tool.restart": "重来",
  "tool.clear": "取消", "tool.hint": "提示", "tool.hintsLeft": "可用 {n} 次", "tool.sitOut": "放弃",
  "tool.sure": "确定？", "tool.giveUp": "看答案", "tool.next": "下一题", "status.pickCard": "选一张牌。",
  "status.pickOp": "选一个运算，或换一张牌。", "status.pickSecond": "再选第二张牌。", "status.cardFirst": "请先选一张牌。",
  "status.deadEnd": "这些牌算不出 {target} 了，请撤销一步。",
  "status.wrongTotal": "结果是 {total}，不是 {target}。请撤销或重来。",
  "status.hint": "试试 {first} {op} {second}。", "status.hintDeadEnd": "此路不通，请先撤销。这次不扣提示。",
  "status.hintLater": "{n} 秒后可用提示。", "status.confirmSitOut": "再按一次即放弃本题。",
  "status.satOut": "你已放弃本题，本轮结束后公布解法。", "status.sending": "{target}！正在提交……",
  "status.accepted": "正确！等待其他人。", "status.solved": "正确！", "status.solution": "{solution}",
  "status.paused": "游戏已暂停。", "status.early": "是 {target} 了，但每张牌都得用上。",
  "status.earlyDeadEnd": "是 {target} 了，但每张牌都得用上。请撤销一步。",
  "status.pickKey": "选一张牌。按键 1 到 {n} 从左到右对应各张牌。", "flaw.division_by_zero": "{sum}：不能除以零。",
  "flaw.not_whole": "只能用整数：{sum} 是分数。", "flaw.not_exact": "{sum} 没有精确的值。",
  "flaw.undefined": "{sum} 在本游戏中没有定义。", "flaw.too_big": "{sum} 太大了：数字不能超过十亿。",
  "verdict.late": "答对了，可惜本轮已经结束。", "verdict.wrong": "服务器未接受这个答案，请再试一次。", "lesson.title": "你的第一题",
  "lesson.first": "每张牌用一次，算出 {target}。先选 {first}。", "lesson.op": "现在在下面一排选 {op}。",
  "lesson.second": "再选 {second}，两张牌就合成一张：{first} {op} {second}。",
  "lesson.again": "很好！接下来算 {first} {op} {second}：先选 {first}。",
  "lesson.astray": "可以按自己的思路算，也可以撤销后继续跟着做。", "lesson.done": "{target}！玩法就这么简单，接下来比速度。",
  "lesson.skip": "跳过", "lesson.play": "继续做题", "lesson.toLobby": "我准备好了",
  "lesson.early": "是 {target} 了，但每张牌都得用上。在下面一排选 {op}。",

  // Only for screen readers
  "say.card": "第 {position} 张：{value}", "say.sentence": "{text}。",
  "say.fraction": "{bottom} 分之 {top}", "say.negative": "负 {value}",
  "say.step": "{first} {op} {second} 等于 {value}。", "say.picked": "已选 {what}。",
  "say.cleared": "已取消选择。", "say.undone": "已撤销。", "say.hurry": "还剩 {n} 秒。", "say.ready": "你已准备好。",
  "say.resumed": "比赛继续。",

  // Results
  "result.youWon": "你最快！", "result.won": "{name} 最快！", "result.nobody": "这题没人算出来。",
  "result.over": "本轮结束。", "result.solved": "算出来了！", "result.shown": "可以这样算。",
  "result.time": "你的用时：{time}。", "result.points": "+{n} 分。", "result.youSolved": "你算出来了！",
  "ways.ask": "有几种解法？", "ways.count": "这题有 {n} 种不同的解法。", "next.hand": "下一题",
  "finish.over": "比赛结束。", "finish.solo": "全部完成！", "finish.won": "{name} 赢得比赛！",
  "finish.youWon": "你赢得了比赛！", "finish.score": "你得了 {n} 分。",
  "finish.place": "在 {players} 人中排第 {place}。", "finish.teamWon": "{team}获胜！",
  "finish.draw": "平局：{teams}！", "recap.left": "还有 {n} 题要重做",

  // The sprint
  "sprint.title": "冲刺赛", "sprint.try": "试试冲刺赛", "sprint.worth": "本题 {n} 分",
  "tool.pass": "跳过 (3 秒)", "sprint.passing": "正在跳过…", "sprint.passed": "已跳过，下一题马上就来。",
  "sprint.through": "你做完了！",

  // Solo play, the solver and the worksheet
  "solo.streak": "连对 {n}", "solo.bestTime": "最快 {time}", "solo.reset": "已恢复为经典规则。",
  "solo.chooseRules": "选择规则再玩", "solo.share": "分享这道题", "solver.title": "求解器", "sheet.title": "练习纸",

  // Settings
  "create": "创建房间", "rules": "规则",
  "mode.solo": "单人", "difficulty.easy": "简单", "difficulty.medium": "中等", "difficulty.hard": "困难",
  "difficulty.any": "混合", "difficulty.ramp": "由易到难", "difficulty.fractions": "分数",
  "prefs.title": "偏好设置",

  // Choosing a game
  "home.championship": "举办锦标赛",
  "home.needsOwner": "在这台电脑上主持？请打开 race24 窗口里的完整链接，查看你的班级。",
  "file.open": "打开保存的班级",
  "finish.namedTeamWon": "{team}获胜！",

  // Extra time, other ways and computer players
  "handicap.spoken": "有 {n} 倍的时间", "handicap.legend": "算得慢的人有加时。×2 表示两倍时间：用了 10 秒只算 5 秒。",
  "handicap.yours": "你有额外时间：{n} 倍。", "handicap.theirs": "较慢的玩家有额外时间。",
  "handicap.list": "加时：{names}", "handicap.won": "{name} 赢了这题！", "handicap.youWon": "你赢了这题！",
  "lead.solved": "{name} 用 {time}算出。", "lead.somebody": "有人", "lead.beat": "你还有 {n} 秒可以反超。",
  "lead.late": "来不及反超了，把它算完吧！", "lead.yours": "你以 {time}领先。", "lead.open": "其他人还有加时。",
  "another.look": "再找一种解法", "another.title": "再找一种解法", "another.new": "新解法！你又找到了 {n} 种。",
  "another.same": "算对了，但这种解法你已经有了。换一种试试。", "another.all": "所有解法都被你找到了！", "unfinished.title": "不计分",
  "unfinished.goOn": "你可以接着算完。", "unfinished.result": "看结果", "bot.mark": "（电脑）",
  "bot.named": "{who}（电脑）", "mode.computer": "挑战电脑", "home.sprint": "单人冲刺",

  // Hosting
  "secondTab": "控制台在另一个标签页。", "secondTab.take": "把控制台移到这里",
  "host.resume": "继续",
  "seat.renamed": "主持人把你的名字改成了 {name}。",
  "list.about": "“{name}”：",

  // Help
  "help.title": "玩法说明",

  // The connection
  "link.connecting": "正在连接……", "link.reconnecting": "正在重连……分数不会丢失。",
  "link.tunnel": "正在重连……如果一直连不上，请向主持人要新链接。",
  "link.offline": "服务器没有响应。请检查 Wi-Fi，页面会继续尝试。",
  "link.blocked": "页面能打开，但 WebSocket 被拦截了。服务器管理员须让代理转发 Upgrade 请求头（见 docs/hosting.md）。若当前网络有过滤，请换一个网络。",
  "link.none": "无法连接", "link.refused": "未能进入", "link.poor": "网络较差",
  "link.store_away": "正在等待服务器存储恢复。答案的用时不受影响。", "link.outage": "服务器刚才中断了。等大家都回来后再继续计时。",
  "link.store_full": "游戏暂停：服务器磁盘已满，请联系管理员。",
  "link.updated": "race24 已更新，刷新后座位不变。", "ending.replaced": "你已在别处进入",
  "ending.replaced.text": "这个座位已在另一个标签页或设备上打开。", "ending.resume": "在这里继续",
  "ending.removed": "你已不在此房间", "ending.removed.text": "主持人移出了你、解除了名字占用或把名字转到了另一台设备，或此链接已失效。",
  "ending.rejoin": "重新加入", "ending.banned": "你不能加入此房间", "ending.banned.text": "主持人已禁止此设备加入，可请其解除。",
  "ending.gone": "房间已不存在", "ending.gone.text": "房间已被删除或已过期，请向主持人索取新的房间码。",
  "ending.racing": "请先完成比赛", "ending.racing.text": "此浏览器正在参加一场比赛，比赛结束前不提供答案。",

  // Refusals, by their code
  "error.bad_card": "没有这个卡号。请核对，或请老师补发一张。", "error.needs_card": "这需要你自己的学生卡。请扫码或输入卡号。",
  "error.not_own_machine": "只有本游戏的主人才能这样做，请向其索取邀请。如果你就是主人，请打开 race24 窗口里的链接，或重新启动 race24。",
  "cause.ops": "请至少选择两种运算。",
  "cause.hands": "所选的牌中有一手不符合这些规则，或在这些规则下无解。",
  "cause.between": "“{setting}”须为 {min} 到 {max} 之间的数。",
  "noHandMakes": "这个难度下没有能算出 {target} 的牌。请换一个难度或目标数，或增加运算。",
  "cause.difficulty": "没有符合条件的牌。请换一个难度或目标数，或增加运算。",
  "cause.bad_cards": "一手牌有 {fewestCards} 到 {mostCards} 张，每张是 1 到 999 的整数，或 A、J、Q、K。",
  "cause.range": "“{setting}”的值不在允许的范围内。", "error.offline": "暂时没有连接，请稍后再试。",
  "error.unconfirmed": "服务器还没回应，连接就断开了。请确认后再试。", "error.bad_message": "服务器无法处理该请求。",
  "error.bad_name": "名字须为 1 到 {nameLength} 个可见字符。", "error.name_taken": "这个名字已被使用，或与别人的太像，请稍作修改。",
  "error.not_listed": "班级名单上没有这个名字。", "error.bad_settings": "无法按这些设置进行游戏。",
  "error.bad_cards": "这些牌无法使用。", "error.bad_token": "此链接或座位已失效。",
  "error.banned": "主持人已禁止此设备加入房间。",
  "error.no_such_room": "没有这个房间码，请核对六个字母后重试。",
  "error.room_full": "房间已满。", "error.too_many_seats": "这个浏览器在本房间的玩家太多了。",
  "error.room_locked": "房间已锁定，新玩家请让主持人解锁。", "error.not_in_room": "你还没有进入房间。",
  "error.already_in_room": "你已经在房间里了。",
  "error.not_playing": "只有玩家可以这样做。", "error.wrong_phase": "现在不能这样做。",
  "error.no_hint": "本题没有可用的提示了。",
  "error.rate_limited": "操作太快，请稍候。", "error.too_many_rooms": "此网络创建的房间过多，请稍后再试。",
  "error.too_many_tries": "此网络输错房间码的次数过多，请等一分钟。", "error.too_slow": "按这些规则求解太慢，请减少牌数或运算。",
  "error.store_damaged": "这个房间的数据已损坏，请联系服务器管理员。", "error.busy": "服务器正忙，请过一分钟再试。",
  "error.store_away": "服务器暂时无法访问存储，请稍后再试。", "error.server_error": "服务器出错了，请重试。",
  "error.unsolvable": "按所选规则，这题无解。",
  "error.bad_address": "无法识别此链接中的牌。牌须为数字或 A、J、Q、K，用短横线连接，如 3-3-8-8。",
};
