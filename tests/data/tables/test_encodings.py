"""Text in the code pages of Windows."""

import random

import pytest

from boundary_lab.data.tables.encodings import ENCODINGS, guess_encoding
from boundary_lab.refusal import Refusal

WORDS = [
    ("cp1250", "x,y,class", "kočka pes"),
    ("cp1250", "długość,szerokość,gatunek", "żółw koń"),
    ("cp1251", "x,y,class", "кот пёс"),
    ("cp1252", "length,width,species", "Adélie Gentoo"),
    ("cp1252", "taille,poids,espèce", "chèvre bœuf éléphant"),
    ("cp1252", "año,tamaño,clase", "niño niña"),
    ("cp1252", "Größe,Länge,Klasse", "Äpfel Möhre"),
    ("cp1252", "T (°C),mass,class", "good bad"),
    ("cp1252", "MZ,price €,class", "tea café"),
    ("cp1252", "temp °C,size µm,class", "a b"),
    ("cp1252", "price (£),x,class", "a b"),
    ("cp1252", "qualità,x,class", "a b"),
    ("cp1252", "x,y,class", "città où"),
    ("cp1253", "ύψος,βάρος,κλάση", "γάτα σκύλος"),
    ("cp1254", "boy,ağırlık,sınıf", "kedi kuş"),
    ("cp1255", "גובה,משקל,סוג", "חתול כלב"),
    ("cp1256", "الطول,الوزن,الفئة", "قطة كلب"),
    ("cp874", "สูง,หนัก,ชนิด", "แมว สุนัข"),
    ("cp932", "身長,体重,種類", "ねこ いぬ"),
    ("cp949", "키,몸무게,종류", "고양이 개"),
    ("gb18030", "身高,体重,类别", "猫 狗"),
    ("big5hkscs", "身高,體重,類別", "貓 狗"),
]


def table_of(header, classes, each):
    return header + "".join(f"\r\n{row}.5,2.25,{name}" for name in classes for row in range(each))


@pytest.mark.parametrize(("code_page", "header", "classes"), WORDS)
@pytest.mark.parametrize("each", [2, 300])
def test_names_keep_their_letters(read, code_page, header, classes, each):
    for encoding in (code_page, "utf-8", "utf-16"):
        table = read(table_of(header, classes.split(), each).encode(encoding))
        assert [*table.features, table.label] == header.split(",")
        assert (set(table.classes), table.encoding) == (set(classes.split()), encoding)


@pytest.mark.parametrize("encoding", ["cp1251", "utf-8"])
def test_letters_that_first_come_far_down(read, encoding):
    text = table_of("x,y,class", ["some words in plain English", "кошка"], 9000)
    assert read(text.encode(encoding)).labels[-1] == "кошка"


def test_valid_utf_8_is_never_taken_for_a_code_page():
    generator = random.Random(0)
    blocks = [(9, 0x7F), (0x80, 0x7FF), (0x800, 0xD7FF), (0xFE00, 0x1FFFF)]
    for _ in range(3000):
        chosen = generator.choices(blocks, [9, 3, 1, 1], k=generator.randint(1, 12))
        text = "".join(chr(generator.randint(*block)) for block in chosen)
        assert guess_encoding(text.encode()) == "utf-8", text


def test_a_code_page_is_named_and_can_be_changed(read):
    content = table_of("x,y,class", ["kočka", "pes"], 2).encode("cp1250")
    guessed, chosen = read(content, draft=True), read(content, encoding="cp1252")
    assert guessed.notes == ["The text was read as Central European (Windows-1250)."]
    assert vars(guessed.layout.encodings) == ENCODINGS
    assert (chosen.classes, chosen.encoding) == (["koèka", "pes"], "cp1252")


def test_unicode_needs_no_note_and_no_choice(read):
    table = read(table_of("x,y,class", ["kočka", "pes"], 2), draft=True)
    assert (table.notes, vars(table.layout.encodings)) == ([], {})


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_each_encoding_can_be_asked_for(client, encoding):
    content = "x,class\n1.5,a\n2.5,b\n".encode(encoding)
    answer = client.post(f"/api/v1/import?encoding={encoding}", content=content).json()
    assert (answer["classes"], answer["encoding"]) == (["a", "b"], encoding)


def test_an_encoding_that_does_not_fit_is_refused_with_the_line(read):
    with pytest.raises(Refusal, match=r"encoding: line 3 is not text in Unicode \(UTF-8\)"):
        read("x,class\n1.5,a\n2.5,é\n".encode("cp1252"), encoding="utf-8")
    with pytest.raises(Refusal, match="encoding: line 1 is not text"):
        read("x,class\n1.5,a\n", encoding="utf-16")
