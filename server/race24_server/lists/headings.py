"""The words that head a class list's columns."""

import re
import unicodedata
from typing import Literal

from ..game.state import IdKind

Role = Literal["given", "nickname", "middle", "family", "name", "family first", "group", "other"]


def words_of(text: str) -> list[str]:
    """Return the words of a text, without case or accents.

    >>> words_of("Prénom_de l'élève"), words_of("FirstName")
    (['prenom', 'de', 'l', 'eleve'], ['first', 'name'])
    """
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", parted.casefold()))
    return re.findall(r"[^\W\d_][^\s\d_!-/:-@’\[\]、。]*", unicodedata.normalize("NFC", plain))


def vocabulary(words: str) -> frozenset[str]:
    return frozenset(word for each in words.split() for word in words_of(each))


_GIVEN = vocabulary(
    "first firstname given forename forenames prénom prénoms vorname vornamen rufname voornaam "
    "roepnaam imię imiona имя fornavn förnamn etunimi jméno keresztnév prenume adı tên όνομα "
    "depan 名 名字 이름 الأول פרטי"
)
_NICKNAME = vocabulary("preferred known nickname apodo")
_MIDDLE = vocabulary("middle middlename tussenvoegsel отчество")
_FAMILY = vocabulary(
    "last lastname family surname surnames apellido apellidos cognome cognom cognoms sobrenome "
    "apelido famille nachname familienname achternaam nazwisko фамилия прізвище efternamn "
    "efternavn etternavn sukunimi soyad soyadı příjmení priezvisko prezime vezetéknév họ "
    "επώνυμο belakang 姓 姓氏 성 العائلة اللقب משפחה นามสกุล उपनाम"
)
PUPIL = vocabulary(
    "student students pupil pupils learner child player participant attendee candidate alumno "
    "alumna alumnos estudiante estudiantes élève élèves aluno alunno studente leerling schüler "
    "schülerin uczeń öğrenci ученик учащийся 学生 學生 학생 الطالب"
)
_NAME = PUPIL | vocabulary(
    "name names fullname displayname nombre nombres nom noms nome nomes naam namen navn namn nimi "
    "név nume ime nama jina фио піб ονοματεπώνυμο 姓名 学生姓名 學生姓名 氏名 名前 生徒名 성명 "
    "الاسم اسم نام שם नाम নাম ชื่อ"
)
GROUP = vocabulary(
    "group groups team teams house table class section form homeroom grupo equipo clase sección "
    "groupe équipe classe gruppe klasse groep gruppo squadra turma klasa grupa класс группа 组 "
    "小组 组别 分组 班 班级 班級 組 クラス 반 모둠"
)
_OTHER = vocabulary(
    "id no nr num number roll sis login user username email e mail address phone birth date dob "
    "age gender sex grade note notes remark remarks comment comments role status parent "
    "guardian mother father contact teacher tutor school número núm correo fecha admission "
    "sexo padre madre usuario profesor observaciones numéro sexe naissance geschlecht nummer "
    "bemerkung 序号 学号 學號 编号 座號 性别 性別 备注 家长 家长姓名 邮箱 电话 番号 번호 номер "
    "пол"
)
_FILLER = vocabulary(
    "s n o as of the and full legal display initial de del la l y e et und i và completo completa "
    "complet primer segundo paterno materno des der"
)
TITLE_WORDS = _GIVEN | _NICKNAME | _MIDDLE | _FAMILY | _NAME | GROUP | _OTHER

_ALSO_NAMES = vocabulary("jina nimi ime họ tên")
_NEED_A_NAME = vocabulary("first last middle family given preferred known")
"""These also head other columns, such as `Last login` and `Family income`."""

_OF_A_GROUP = vocabulary(
    "name nombre no number id code reg registration tutor home room school maths math de del"
)
_ID_WORDS: dict[IdKind, frozenset[str]] = {
    "email": vocabulary("email mail correo courriel 邮箱 电子邮箱 почта"),
    "admission": vocabulary("admission admissions adm adno matrícula matricule expediente 学籍号"),
    "upn": vocabulary("upn uln"),
    "sis": vocabulary("sis sourced sourcedid"),
    "username": vocabulary("username login usuario benutzername 用户名"),
    "number": vocabulary("id ssid nia nie dni curp run rut 学号 學號 学籍番号 학번"),
}
_NUMBER = vocabulary("no nr num number code número numéro nummer código")
_OF_AN_ID = (
    PUPIL | _FILLER | vocabulary("user unique local state school address electrónico escolar")
)
_OF_SOMEBODY_ELSE = GROUP | vocabulary(
    "parent parents guardian mother father contact teacher tutor family phone mobile house grade"
)


def is_header(cell: str) -> bool:
    """Whether a cell looks like a column's title.

    >>> [is_header(cell) for cell in ("Display Name", "Name (as on passport)", "Jina", "Al Date")]
    [True, True, False, False]
    """
    words = set(words_of(cell))
    if "name" in words and len(words) <= 5 and not re.search(r"[:：]\s*\S", cell):
        return True
    is_a_name_too = len(words) == 1 and words <= _ALSO_NAMES
    return bool(words & TITLE_WORDS) and words <= TITLE_WORDS | _FILLER and not is_a_name_too


def has_only(cell: str, known: frozenset[str]) -> bool:
    """Whether a cell has some of these words, and beside them only such as `of` and `the`."""
    words = set(words_of(cell))
    return bool(words & known) and words <= known | _FILLER


def role_of(title: str) -> Role | None:
    """Return what the column under this title holds, if the title tells.

    >>> [role_of(title) for title in ("Apellidos y nombre", "Parent's name", "First name")]
    ['family first', 'other', 'given']
    """
    words = words_of(title)
    if not is_header(title):
        words = [word for word in words if word not in _NEED_A_NAME]
    given = _place(words, _GIVEN)
    family = _place(words, _FAMILY)
    name = _place(words, _NAME)
    if _place([word for word in words if word not in _FILLER], _OTHER) is not None:
        return "other"
    if _place(words, GROUP) is not None:
        return "group"
    if _place(words, _NICKNAME) is not None:
        return "nickname" if family is None else "other"
    if family is not None and given is not None:
        return "family first" if family < given else "name"
    if family is not None and {"y", "e"} & set(words) and name is not None:
        return "family first" if family < name else "name"
    if given is not None and words[0] == "nom":
        return "family first"
    found: dict[Role, int | None] = {"given": given, "family": family}
    found |= {"middle": _place(words, _MIDDLE), "name": name}
    return next((role for role, place in found.items() if place is not None), None)


def _place(words: list[str], among: frozenset[str]) -> int | None:
    return next((index for index, word in enumerate(words) if word in among), None)


def heads_groups(title: str) -> bool:
    """Whether this is a plain title for classes or teams.

    Only a plain one counts, as teams must never show the class who is in which ethnic group.

    >>> [heads_groups(title) for title in ("House", "Tutor group", "Ethnic group", "FSM")]
    [True, True, False, False]
    """
    words = set(words_of(title))
    return words == {"reg"} or (bool(words & GROUP) and words <= GROUP | PUPIL | _OF_A_GROUP)


def id_kind(title: str) -> IdKind | None:
    """Return the kind of id under this title, if it is the pupil's own and no place in the list.

    >>> [id_kind(title) for title in ("Adm. No.", "Student number", "No.", "Parent e-mail")]
    ['admission', 'number', None, None]
    """
    words = set(words_of(title)) - _OF_AN_ID
    is_the_pupils = not PUPIL.isdisjoint(words_of(title))
    names_a_system = is_the_pupils and "id" in words and words.isdisjoint(_OF_SOMEBODY_ELSE)
    if not (names_a_system or words <= _NUMBER.union(*_ID_WORDS.values())):
        return None
    if kind := next((kind for kind, own in _ID_WORDS.items() if words & own), None):
        return kind
    return "number" if words and is_the_pupils else None
