use tidemark::text::Language::{Portuguese, Spanish};

use crate::{PUBLISHED, check};

#[test]
fn spanish_dates() {
    check(Spanish, PUBLISHED, "
        Abrió [el 4 de julio de 2021=2021-07-04] y cerró [el 05/06/2023=2023-06-05].
        Llovió [ayer=2024-03-12], [hace dos semanas=2024-W09] y en [junio del año pasado=2023-06].
        El coro cantó [el jueves=2024-03-07] y volverá [el martes=2024-03-19].
        La feria será [pasado mañana=2024-03-15] o [la semana que viene=2024-W12].
        Bajó en [el segundo trimestre de 2023=2023-Q2] y [el verano pasado=2023-SU].
        Hay telares [del siglo XIX=18] y de [los años ochenta=198].
        Nevó en [Nochebuena=2023-12-24].
        Zarpó [el 3 de marzo de 1936=1936-03-03], volvió [al día siguiente=1936-03-04] y se vendió [ese año=1936].
    ");
}

#[test]
fn spanish_times_ranges_and_lengths() {
    check(
        Spanish,
        PUBLISHED,
        "
        Salió a [las cinco y media de la tarde del lunes=2024-03-11T17:30] y llegó [anoche=2024-03-12TNI].
        Abrirá [mañana por la mañana=2024-03-14TMO].
        Cerró [del 5=2023-05-05] [al 11 de mayo de 2023=2023-05-11].
        Duró [dos años y medio=P2Y6M], no [media hora=PT30M] ni [varios días=PXD].
        Abre [todos los lunes=XXXX-WXX-1] y cobra [cada seis meses=P6M].
        Julio Pérez y Domingo Ruiz, segundos, pagaron 1998 euros en la calle 2 de Mayo.
    ",
    );
}

#[test]
fn portuguese_dates() {
    check(Portuguese, PUBLISHED, "
        Abriu a [4 de julho de 2021=2021-07-04] e fechou em [05/06/2023=2023-06-05].
        Choveu [ontem=2024-03-12], [há duas semanas=2024-W09] e em [junho do ano passado=2023-06].
        O coro cantou na [quinta-feira=2024-03-07] e voltará na [terça-feira=2024-03-19].
        A feira será [depois de amanhã=2024-03-15] ou na [semana que vem=2024-W12].
        Caiu no [segundo trimestre de 2023=2023-Q2] e no [verão passado=2023-SU].
        Há teares do [século XIX=18] e dos [anos 80=198].
        Nevou no [Natal=2023-12-25] e na [sexta-feira (8)=2024-03-08].
        Partiu em [3 de março de 1936=1936-03-03], voltou no [dia seguinte=1936-03-04] e foi vendido [nesse ano=1936].
    ");
}

#[test]
fn portuguese_times_ranges_and_lengths() {
    check(
        Portuguese,
        PUBLISHED,
        "
        Saiu às [15h30 de ontem=2024-03-12T15:30] e chega [hoje à noite=2024-03-13TNI].
        Fechou de [5=2023-05-05] a [11 de maio de 2023=2023-05-11].
        Durou [dois anos e meio=P2Y6M], não [meia hora=PT30M] nem [vários dias=PXD].
        Abre [todas as segundas-feiras=XXXX-WXX-1] e cobra [mensalmente=P1M].
        Segundo Marco, os alunos verão a segunda peça no Rio de Janeiro por 1998 reais.
    ",
    );
}

#[test]
fn accents_and_capitals_do_not_matter() {
    check(Spanish, PUBLISHED, "
        Fue [EL MIERCOLES PASADO=2024-03-06], no [el mie\u{301}rcoles pasado=2024-03-06] ni [el ano pasado=2023].
    ");
    check(
        Portuguese,
        PUBLISHED,
        "
        Foi em [3 DE MARCO DE 2023=2023-03-03], [ha tres dias=2024-03-10] ou [amanha=2024-03-14].
    ",
    );
}

#[test]
fn the_future_is_read_without_its_accent() {
    check(Spanish, PUBLISHED, "Volveran [el lunes=2024-03-18].");
    check(Portuguese, PUBLISHED, "O barco chegara na [segunda-feira=2024-03-18].");
}
