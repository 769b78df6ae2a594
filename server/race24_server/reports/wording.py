"""The words of an export, in each of the page's languages."""

import re
from typing import NamedTuple

_LANGUAGES = ("en", "es", "zh")

# Where numbers are written with a decimal comma, according to Unicode's CLDR 48.
_COMMA_REGIONS = """
    AD AL AM AO AR AT AW AX AZ BA BE BF BG BI BJ BL BN BO BR BV BY CD CF CG CI CL CM CO CR CV CY
    CZ DE DJ DK DZ EA EC EE ES FI FO FR GA GE GF GL GN GP GQ GR GW HR HU IC ID IS IT KG KZ LA LB
    LT LU LV LY MA MC MD ME MF MK MQ MR MU MZ NA NC NL NO PF PL PM PT RE RO RS RU RW SC SE SI SJ
    SK SM SN SR ST TF TG TJ TL TM TN TR UA UY UZ VA VE VN WF XK YT ZA 150
"""
_COMMA_LANGUAGES = """
    af az be bg br bs ca cs cv da de el eo es et eu ff fi fo fr fy gl hr hu hy ia id ie is it jv
    ka kk kl ku ky lb ln lo lt lu lv mk nb nl nn no oc os pl ps pt rm rn ro ru rw sc se sg sk sl
    sq sr su sv tg tk tr tt uk uz vi wo
"""
_POINT_AND_SEMICOLON_REGIONS = ("CH", "LI")
_REGION = re.compile(r"-([A-Z]{2}|\d{3})\b")

_WORDS = {
    "place": ("Place", "Puesto", "名次"),
    "name": ("Name", "Nombre", "姓名"),
    "team": ("Team", "Equipo", "队伍"),
    "division": ("Division", "Categoría", "组别"),
    "class": ("Class", "Clase", "班级"),
    "stage": ("Stage reached", "Fase alcanzada", "晋级阶段"),
    "stage_points": ("Points in that stage", "Puntos en esa fase", "该阶段得分"),
    "score": ("Score", "Puntuación", "得分"),
    "played": ("Hands played", "Manos jugadas", "做题数"),
    "solved": ("Solved", "Resueltas", "独立解出"),
    "helped": ("Solved with a hint", "Resueltas con pista", "提示后解出"),
    "beaten": ("Somebody else was first", "Otro fue primero", "被人抢先"),
    "whole_class": ("Whole class", "Toda la clase", "全班"),
    "accuracy": ("Accuracy %", "Aciertos %", "正确率 %"),
    "median": ("Median seconds", "Mediana en segundos", "用时中位数（秒）"),
    "pace": ("Pace in seconds", "Ritmo en segundos", "速度（秒）"),
    "needs_help": ("May need help", "Puede necesitar ayuda", "可能需要帮助"),
    "outcome": ("Outcome", "Resultado", "结果"),
    "seconds": ("Seconds", "Segundos", "秒"),
    "hints": ("Hints", "Pistas", "提示"),
    "expression": ("Expression", "Expresión", "算式"),
    "points": ("Points", "Puntos", "分数"),
    "hand": ("Hand", "Mano", "题"),
    "cards": ("Cards", "Cartas", "牌"),
    "grade": ("Grade", "Dificultad", "难度"),
    "solution": ("Solution", "Solución", "解法"),
    "players": ("Players", "Jugadores", "玩家"),
    "members": ("Members", "Miembros", "人数"),
    "answers": ("Answers", "Respuestas", "作答"),
    "hands": ("Hands", "Manos", "题目"),
    "teams": ("Teams", "Equipos", "各队"),
    "term": ("Term", "Trimestre", "学期"),
    "pupils": ("Pupils", "Alumnos", "学生"),
    "week": ("Week of", "Semana del", "周起始日"),
    "weeks": ("Weeks", "Semanas", "每周"),
    "grades": ("Grades", "Dificultades", "按难度"),
    "trend": ("Trend", "Tendencia", "趋势"),
    "to_teach": ("To practise", "Para practicar", "需要练习"),
    "yes": ("yes", "sí", "是"),
    "no": ("no", "no", "否"),
    "is solved": ("solved", "resuelta", "解出"),
    "is helped": ("helped", "con pista", "提示后解出"),
    "is missed": ("missed", "fallada", "未解出"),
    "is sat_out": ("sat out", "pasó", "跳过"),
    "is beaten": ("beaten to it", "se le adelantaron", "被人抢先"),
    "is absent": ("absent", "ausente", "缺席"),
    "is skipped": ("skipped", "saltada", "被跳过"),
    "is unfinished": ("unfinished", "sin terminar", "未完成"),
    "is heats": ("heats", "fase previa", "预赛"),
    "is semis": ("semi-finals", "semifinales", "半决赛"),
    "is final": ("final", "final", "决赛"),
    "is easy": ("easy", "fácil", "简单"),
    "is medium": ("medium", "media", "中等"),
    "is hard": ("hard", "difícil", "困难"),
    "is improving": ("improving", "mejora", "在进步"),
    "is steady": ("steady", "estable", "平稳"),
    "is stalled": ("stalled", "estancado", "停滞"),
    "is away": ("not playing", "no juega", "近期未练习"),
    "is sum": ("add and take away", "sumar y restar", "加加减减"),
    "is partner": ("find the partner", "buscar la pareja", "找搭档"),
    "is factors": ("two factors", "dos factores", "凑两个因数"),
    "is spare": ("spare cards", "cartas de sobra", "多余的牌"),
    "is bridge": ("bridge the gap", "tender un puente", "先靠近，再补差"),
    "is halves": ("two halves", "dos mitades", "分成两半"),
    "is overshoot": ("go past, then divide", "pasarse y dividir", "先超过，再除"),
    "is fraction": ("use a fraction", "usar una fracción", "借助分数"),
    "team 0": ("Foxes", "Zorros", "狐狸队"),
    "team 1": ("Whales", "Ballenas", "鲸鱼队"),
    "team 2": ("Frogs", "Ranas", "青蛙队"),
    "team 3": ("Bees", "Abejas", "蜜蜂队"),
    "team 4": ("Owls", "Búhos", "猫头鹰队"),
    "team 5": ("Pandas", "Pandas", "熊猫队"),
    "team 6": ("Otters", "Nutrias", "水獭队"),
    "team 7": ("Wolves", "Lobos", "灰狼队"),
}


class Wording(NamedTuple):
    column: int
    decimal_mark: str
    separator: str  # at which Excel splits a CSV file's rows

    def __call__(self, key: str) -> str:
        return _WORDS[key][self.column]


def wording_for(tag: str) -> Wording:
    """Choose the wording for a language tag. A language that race24 lacks gets English words.

    Numbers follow the tag's region, or its language if it has none.

    >>> [wording_for(tag).decimal_mark for tag in ("es", "es-MX", "zh-CN", "fr", "en-DE")]
    [',', '.', '.', ',', ',']
    """
    language = tag.partition("-")[0].lower()
    found = _REGION.search(tag.upper())
    region = found[1] if found else None
    if region in (None, "CA"):  # Canada has both marks.
        has_comma = language in _COMMA_LANGUAGES.split()
    else:
        has_comma = region in _COMMA_REGIONS.split()
    separator = ";" if has_comma or region in _POINT_AND_SEMICOLON_REGIONS else ","
    column = _LANGUAGES.index(language) if language in _LANGUAGES else 0
    return Wording(column, "," if has_comma else ".", separator)
