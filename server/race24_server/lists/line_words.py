"""The words that show a line to be no pupil, but a title, a total, an adult or a leaver."""

import re

from .headings import GROUP, PUPIL, TITLE_WORDS, has_only, vocabulary, words_of

_STAFF = vocabulary(
    "teacher teachers instructor instructors tutor assistant assistants staff administrator "
    "organizer organiser profesor profesora profesores docente docentes professeur enseignant "
    "lehrerin lehrkraft учитель 老师 教师 班主任"
)
_ADULT = _STAFF | vocabulary(
    "maestro maestra lehrer admin aide ta proctor manager designer observer counselor counsellor "
    "principal librarian coach mentor host owner guardian guardians parent parents carer carers "
    "relative mother father contact contacts padre padres madre tutora tutores apoderado "
    "acudiente organizador eltern родитель 家长 监护人 组织者"
)
_BESIDE_A_ROLE = vocabulary("co non editing editingteacher teaching class head lead emergency")

_LEFT = vocabulary(
    "withdrawn withdrew tobedeleted leaver leavers inactive unenrolled disenrolled transferred "
    "graduated archived deleted dropped exited former retirado retirada retirados inactivo "
    "anulada anulado trasladada trasladado "
    "inactiva radié abgemeldet выбыл 退学 转出 转学 休学 离校 已退学 已转出 已转学"
)
_LEFT_AS_A_STATUS = _LEFT | vocabulary("left off suspended disabled past baja sorti")
_STATUS = vocabulary("status estado situación statut 状态 学籍状态 статус")
_ROLE = vocabulary("role roles type rol rôle rolle tipo 职务 角色 身份 роль")
_ACTIVE = vocabulary("active enabled enrolled activo")
_LEAVING = _LEFT | vocabulary("left leaving withdrawal exit baja retiro")
_BESIDE_A_FLAG = PUPIL | vocabulary("is has user date fecha school on currently")
_NO = frozenset(["no", "n", "false", "0", "falso", "否"])

_IN_NO_NAME = _STAFF | vocabulary(
    "total totals average median highest lowest maximum minimum possible roster register students "
    "pupils participants semester school academy printed exported generated report signature "
    "prepared checked approved signed confidential attendance summary boys girls "
    "niños niñas chicos chicas 男生 女生 listado alumnos promedio firma informe "
    "klassenliste gesamt unterschrift anzahl moyenne список класс итого"
)
_OF_A_TITLE = vocabulary(
    "grand points date absent class list period grade year term page end lista clase curso grupo "
    "grado fin liste classe klasse summe"
)
"""People have these names too, so one of them alone does not make a line a title."""

_STARTS_A_TITLE = vocabulary("class year clase curso grupo classe klasse")
_TITLE_IN_CJK = re.compile(
    "名单|名單|名册|名簿|명단|年级|年級|合计|总计|共.*人|班主任|老师|签名|签字|制表"
    r"|(?:[\d一二三四五六七八九十甲乙丙丁大中小)）A-Za-z]|\S{3})班$"
)
_NO_NAME = re.compile(
    r"(?i)test student|student, test|page \d+.*|sep=.?|(mrs?|ms|miss|sra?|mme|frau|herr)\.? .*"
)


def is_no_name(text: str) -> bool:
    """Whether a text is a title, a total or the like.

    >>> [is_no_name(text) for text in ("Grand Total", "Grado 5", "End of report", "三(2)班")]
    [True, True, True, True]
    >>> [is_no_name(text) for text in ("Marie Le Grand", "Luis Grado", "Aarav Date", "鲁班")]
    [False, False, False, False]
    """
    words = words_of(text)
    if _TITLE_IN_CJK.search(text) or _NO_NAME.fullmatch(text) or _IN_NO_NAME.intersection(words):
        return True
    if _OF_A_TITLE.isdisjoint(words):
        return has_only(text, GROUP)
    has_a_number = any(map(str.isdecimal, text))
    return has_a_number or words[0] in _STARTS_A_TITLE or has_only(text, _OF_A_TITLE | TITLE_WORDS)


def heads_others(text: str) -> bool:
    """Whether a heading is that of staff, families or leavers."""
    others = _ADULT | _LEFT
    is_alone = not re.search(r"[:：]\s*\w", text)
    has_many = text.rstrip(" ,;:：\t").lower().endswith(("s", "staff", "人", "长", "师"))
    is_of_leavers = bool(_LEFT.intersection(words_of(text)))
    is_plain = has_only(text, others | PUPIL | _BESIDE_A_ROLE) and others & set(words_of(text))
    return bool(is_alone and is_plain and (has_many or is_of_leavers))


def heads_pupils(text: str) -> bool:
    return has_only(text, PUPIL)


def heads_roles(title: str) -> bool:
    return not _ROLE.isdisjoint(words_of(title)) and _ADULT.isdisjoint(words_of(title))


def is_adults_role(cell: str) -> bool:
    """
    >>> [is_adults_role(cell) for cell in ("Non-editing teacher", "guardian", "Student")]
    [True, True, False]
    """
    words = set(words_of(cell))
    return bool(words & _ADULT) and words <= _ADULT | _BESIDE_A_ROLE | PUPIL


def is_staff(cell: str) -> bool:
    return has_only(cell, _STAFF)


def says_left(title: str, cell: str) -> bool:
    """Whether this cell, under this title, says that the pupil is no longer in the class.

    >>> says_left("Status", "Left"), says_left("Hand", "Left"), says_left("Enabled", "FALSE")
    (True, False, True)
    """
    words = words_of(cell)
    if words_of(title) == ["enroll", "status"] and cell.isdecimal():
        return cell != "0"  # PowerSchool numbers the ways of having left.
    if not _STATUS.isdisjoint(words_of(title)):
        return not _LEFT_AS_A_STATUS.isdisjoint(words) and "early" not in words
    if _is_flag(title, _ACTIVE):
        return cell.casefold() in _NO
    return bool(words) and words[0] in _LEFT and len(words) <= 2


def heads_leaving(title: str) -> bool:
    """Whether a column has a date or a yes for those who have left."""
    return _is_flag(title, _LEAVING)


def is_filled_in(cell: str) -> bool:
    """Some systems write the year 1900 for no date."""
    return any(map(str.isalnum, cell)) and cell.casefold() not in _NO and "1900" not in cell


def _is_flag(title: str, known: frozenset[str]) -> bool:
    return not known.isdisjoint(words_of(title)) and has_only(title, known | _BESIDE_A_FLAG)
