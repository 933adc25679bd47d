SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.accounts (
    id bigint NOT NULL,
    name text NOT NULL,
    name_key text NOT NULL,
    school text NOT NULL,
    school_key text NOT NULL,
    created_at double precision NOT NULL,
    email text,
    email_key text,
    password_hash text,
    generation integer DEFAULT 0 NOT NULL,
    hears_chat boolean DEFAULT true NOT NULL,
    is_history_private boolean DEFAULT false NOT NULL
);
CREATE SEQUENCE public.accounts_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.accounts_id_seq OWNED BY public.accounts.id;
CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.encounters (
    tournament bigint NOT NULL,
    stage integer NOT NULL,
    board integer NOT NULL,
    first_player integer NOT NULL,
    second_player integer,
    winner integer,
    game text,
    reason text
);
CREATE TABLE public.entries (
    tournament bigint NOT NULL,
    player integer NOT NULL,
    account bigint,
    rating integer NOT NULL,
    is_withdrawn boolean NOT NULL,
    is_stranded boolean NOT NULL,
    node text
);
CREATE TABLE public.games (
    id text NOT NULL,
    rules text NOT NULL,
    rounds integer NOT NULL,
    seconds double precision NOT NULL,
    a_name text NOT NULL,
    b_name text NOT NULL,
    a_account bigint,
    b_account bigint,
    room text,
    room_key text,
    opener integer NOT NULL,
    started_at double precision NOT NULL,
    moves bytea NOT NULL,
    ended_at double precision,
    a_score integer,
    b_score integer,
    winner integer,
    reason text,
    a_rating integer,
    b_rating integer,
    a_change integer,
    increment double precision,
    opening text,
    review text
);
CREATE TABLE public.leases (
    id text NOT NULL,
    expires_at double precision NOT NULL
);
CREATE TABLE public.login_keys (
    hash text NOT NULL,
    account bigint NOT NULL,
    used_at double precision NOT NULL,
    has_logged_in boolean NOT NULL
);
CREATE TABLE public.nicks (
    key text NOT NULL,
    node text NOT NULL
);
CREATE TABLE public.orders (
    id bigint NOT NULL,
    errand text NOT NULL,
    text text NOT NULL,
    generation integer NOT NULL,
    given_at double precision NOT NULL,
    is_unlogged boolean NOT NULL,
    account bigint
);
CREATE SEQUENCE public.orders_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.orders_id_seq OWNED BY public.orders.id;
CREATE TABLE public.ratings (
    account bigint NOT NULL,
    rules text NOT NULL,
    rating integer NOT NULL,
    wins integer NOT NULL,
    losses integer NOT NULL,
    draws integer NOT NULL,
    school_key text NOT NULL
);
CREATE TABLE public.roll_answers (
    id bigint NOT NULL,
    roll_call bigint NOT NULL,
    attendees text NOT NULL
);
CREATE SEQUENCE public.roll_answers_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.roll_answers_id_seq OWNED BY public.roll_answers.id;
CREATE TABLE public.sanctions (
    penalty text NOT NULL,
    subject text NOT NULL,
    account bigint,
    until double precision
);
CREATE TABLE public.schools (
    key text NOT NULL,
    searchable text NOT NULL
);
CREATE TABLE public.tables (
    id text NOT NULL,
    node text,
    a_token text,
    b_token text,
    game text NOT NULL,
    rated boolean NOT NULL,
    a_kind text NOT NULL,
    b_kind text NOT NULL,
    rules text NOT NULL,
    rounds integer NOT NULL,
    seconds double precision NOT NULL,
    a_name text NOT NULL,
    b_name text NOT NULL,
    a_account bigint,
    b_account bigint,
    room text,
    room_key text,
    opener integer NOT NULL,
    started_at double precision NOT NULL,
    moves bytea NOT NULL,
    ended_at double precision,
    a_score integer,
    b_score integer,
    winner integer,
    reason text,
    increment double precision,
    opening text,
    a_time double precision,
    b_time double precision,
    tournament text
);
CREATE TABLE public.tickets (
    id bigint NOT NULL,
    node text NOT NULL,
    name text NOT NULL,
    terms text NOT NULL,
    against_bot boolean NOT NULL,
    account bigint,
    room text
);
CREATE SEQUENCE public.tickets_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.tickets_id_seq OWNED BY public.tickets.id;
CREATE TABLE public.tournaments (
    id bigint NOT NULL,
    name text NOT NULL,
    name_key text NOT NULL,
    state text NOT NULL,
    rules text NOT NULL,
    created_at double precision NOT NULL,
    wait double precision NOT NULL,
    pause double precision NOT NULL,
    seconds double precision NOT NULL,
    stage integer NOT NULL,
    rounds integer NOT NULL,
    version bigint NOT NULL,
    rated boolean NOT NULL,
    increment double precision,
    opening text,
    swiss integer,
    organiser bigint
);
CREATE SEQUENCE public.tournaments_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.tournaments_id_seq OWNED BY public.tournaments.id;
ALTER TABLE ONLY public.accounts ALTER COLUMN id SET DEFAULT nextval('public.accounts_id_seq'::regclass);
ALTER TABLE ONLY public.orders ALTER COLUMN id SET DEFAULT nextval('public.orders_id_seq'::regclass);
ALTER TABLE ONLY public.roll_answers ALTER COLUMN id SET DEFAULT nextval('public.roll_answers_id_seq'::regclass);
ALTER TABLE ONLY public.tickets ALTER COLUMN id SET DEFAULT nextval('public.tickets_id_seq'::regclass);
ALTER TABLE ONLY public.tournaments ALTER COLUMN id SET DEFAULT nextval('public.tournaments_id_seq'::regclass);
INSERT INTO public.accounts VALUES (2, '민준', '민준', '', '', 1798215124.4487288, NULL, NULL, '$argon2id$v=19$m=19456,t=2,p=1$PPH7Yrcj07E8NS+sxH9OBA$KHm9IVNeTevXUgYHQB8Qzbo2gudgujBaYSzMq2U7tgQ', 0, true, false);
INSERT INTO public.accounts VALUES (3, 'cy', 'cy', '', '', 1798215124.5295508, NULL, NULL, '$argon2id$v=19$m=19456,t=2,p=1$aQ9YnEFIvu94deKj2GIMPg$F/UZS4104JtK/Szi2thFakj4RVYfXuZblle1sxgzyko', 0, true, false);
INSERT INTO public.accounts VALUES (5, 'eve', 'eve', '', '', 1798215124.75395, NULL, NULL, '$argon2id$v=19$m=19456,t=2,p=1$j2fHo3hIU14liYy8Aj8a8Q$gACDJHxW+8TUMxul1ggX7y6T8c7i/ujTeaUeeaCX2sA', 0, true, false);
INSERT INTO public.accounts VALUES (6, 'fay', 'fay', '', '', 1798215124.854342, NULL, NULL, '$argon2id$v=19$m=19456,t=2,p=1$vLIPwkYiowI/sOCsI93rQQ$Fq9/jl9Y8yzDKnY+MsslZtxAW5muMkMPa+ROow3rU9M', 0, true, false);
INSERT INTO public.accounts VALUES (8, 'loud', 'loud', '', '', 1798215125.0501924, NULL, NULL, '$argon2id$v=19$m=19456,t=2,p=1$KJwe9p1nTXD4ugkUcuFl1g$7VNcAQzcSPoz+4ModVrwg7ZhcIHNxVuEz6WYRIZSmfc', 0, true, false);
INSERT INTO public.accounts VALUES (1, 'ada', 'ada', 'Hill School', 'hill school', 1798215124.3861952, NULL, NULL, '$argon2id$v=19$m=19456,t=2,p=1$o9u8olrulQX5JFygKFPMNQ$Xkt4AsfHJjHXCt5Qy88+XJEVHPI/viSkI3d0n1fIB3o', 0, true, false);
INSERT INTO public.accounts VALUES (4, 'dee', 'dee', '', '', 1798215124.6485047, NULL, NULL, '$argon2id$v=19$m=19456,t=2,p=1$IZekG2Vq86al4Yv1s9ulfg$WUQDV79Pkc+bmxJtaDttZsNFifr8+X3PwbBoEnqzqso', 0, false, true);
INSERT INTO public.accounts VALUES (7, 'mal', 'mal', '', '', 1798215124.950625, NULL, NULL, '$argon2id$v=19$m=19456,t=2,p=1$QEjTmgwMSzA40xIpcCH5eg$INhFZ6mPbywX3hqNh2vqodURoYflggFhDWEy+nYQlHA', 1, true, false);
INSERT INTO public.alembic_version VALUES ('tictactoe_0007');
INSERT INTO public.encounters VALUES (1, 3, 1, 1, 3, NULL, NULL, NULL);
INSERT INTO public.encounters VALUES (1, 3, 2, 2, 0, NULL, NULL, NULL);
INSERT INTO public.encounters VALUES (1, 1, 1, 0, 3, 0, '01a2adf9-669e-7f2c-ad43-a6de7ede2ea7', 'line');
INSERT INTO public.encounters VALUES (1, 1, 2, 1, 2, NULL, '01a2adf9-669e-7133-9746-93e25c33b231', 'full');
INSERT INTO public.encounters VALUES (1, 2, 1, 3, 2, NULL, '01a2adf9-66e2-7f7b-b7fd-ba79bfb1553c', NULL);
INSERT INTO public.encounters VALUES (1, 2, 2, 0, 1, 0, '01a2adf9-66e2-7161-b72f-1e4af2213805', 'resign');
INSERT INTO public.entries VALUES (1, 0, 1, 1500, false, false, 'here');
INSERT INTO public.entries VALUES (1, 1, 2, 1500, false, false, 'here');
INSERT INTO public.entries VALUES (1, 2, 3, 1500, false, false, 'here');
INSERT INTO public.entries VALUES (1, 3, 4, 1500, false, false, 'here');
INSERT INTO public.games VALUES ('01a2adf9-49a7-7bad-98e2-5763b890c316', 'tictactoe', 1, 180, 'eve', 'mal', 5, 7, NULL, NULL, 1, 1798215125.4207544, '\x', 1798215125.4364567, 0, 0, NULL, 'aborted', NULL, NULL, NULL, 2, NULL, NULL);
INSERT INTO public.games VALUES ('01a2adf9-49db-787c-be4a-c90618295040', 'tictactoe', 1, 180, 'eve', 'mal', 5, 7, NULL, NULL, 1, 1798215125.4699404, '\x', 1798215125.480972, 0, 0, NULL, 'aborted', NULL, NULL, NULL, 2, NULL, NULL);
INSERT INTO public.games VALUES ('01a2adf9-49fe-792a-bc48-ec21b570973d', 'tictactoe', 1, 180, 'eve', 'mal', 5, 7, NULL, NULL, 0, 1798215125.5030372, '\x0001040208ff', 1798215125.5428119, 1, 0, 0, 'line', 1510, 1490, 10, 2, NULL, '[[1,2,"blunder",[2,2],false,[[2,1],[3,1],[2,2],[1,3],[2,3]]]]');
INSERT INTO public.games VALUES ('01a2adf9-669e-7f2c-ad43-a6de7ede2ea7', 'tictactoe', 1, 600, 'ada', 'dee', 1, 4, NULL, NULL, 0, 1798215132.8338954, '\x0001040208ff', 1798215132.851782, 1, 0, 0, 'line', 1510, 1490, 10, NULL, NULL, NULL);
INSERT INTO public.games VALUES ('01a2adf9-669e-7133-9746-93e25c33b231', 'tictactoe', 1, 600, '민준', 'cy', 2, 3, NULL, NULL, 0, 1798215132.8338954, '\x040001070305020608ff', 1798215132.8803003, 0, 0, NULL, 'full', 1500, 1500, 0, NULL, NULL, NULL);
INSERT INTO public.games VALUES ('01a2adf9-66e2-7161-b72f-1e4af2213805', 'tictactoe', 1, 600, 'ada', '민준', 1, 2, NULL, NULL, 0, 1798215132.8991108, '\x', 1798215132.9056902, 0, 0, 0, 'resign', 1520, 1490, 10, NULL, NULL, NULL);
INSERT INTO public.login_keys VALUES ('f962afcaceb16ff95563886d9749d7b9', 1, 1798215125.1514971, false);
INSERT INTO public.login_keys VALUES ('27fdddc02ab1e16e1f0a912dafab9c7d', 5, 1798215125.187575, true);
INSERT INTO public.orders VALUES (1, 'cancel_key', '726e6664dd1ce85d4af372cd4452b88b', 0, 1798215125.3530216, false, 1);
INSERT INTO public.orders VALUES (2, 'read_sanctions', '', 0, 1798215127.93744, false, NULL);
INSERT INTO public.orders VALUES (3, 'revoke', '', 1, 1798215127.9460232, false, 7);
INSERT INTO public.orders VALUES (4, 'log', 'Admin ban from operator@club: ''mal is banned until 2026-12-27 16:12.''', 0, 1798215127.9569864, false, NULL);
INSERT INTO public.orders VALUES (5, 'read_sanctions', '', 0, 1798215129.9620214, false, NULL);
INSERT INTO public.orders VALUES (6, 'log', 'Admin ban from operator@club: ''192.0.2.0/24 is banned until lifted.''', 0, 1798215129.9702291, false, NULL);
INSERT INTO public.orders VALUES (7, 'read_sanctions', '', 0, 1798215132.1779835, false, NULL);
INSERT INTO public.orders VALUES (8, 'log', 'Admin mute from operator@club: ''loud is muted until lifted.''', 0, 1798215132.183235, false, NULL);
INSERT INTO public.ratings VALUES (5, 'tictactoe', 1510, 1, 0, 0, '');
INSERT INTO public.ratings VALUES (7, 'tictactoe', 1490, 0, 1, 0, '');
INSERT INTO public.ratings VALUES (4, 'tictactoe', 1490, 0, 1, 0, '');
INSERT INTO public.ratings VALUES (3, 'tictactoe', 1500, 0, 0, 1, '');
INSERT INTO public.ratings VALUES (1, 'tictactoe', 1520, 2, 0, 0, 'hill school');
INSERT INTO public.ratings VALUES (2, 'tictactoe', 1490, 0, 1, 1, '');
INSERT INTO public.sanctions VALUES ('ban', 'mal', 7, 1798387927.9177797);
INSERT INTO public.sanctions VALUES ('ban_network', '192.0.2.0/24', NULL, NULL);
INSERT INTO public.sanctions VALUES ('mute', 'loud', 8, NULL);
INSERT INTO public.schools VALUES ('hill school', 'hill school');
INSERT INTO public.tables VALUES ('01a2adf9-669e-7f2c-ad43-a6de7ede2ea7', NULL, 'f1748d7334253561f27732ac9786911c', '365b74a389ccefd6317586505b31253a', '01a2adf9-669e-7f2c-ad43-a6de7ede2ea7', true, 'person', 'person', 'tictactoe', 1, 600, 'ada', 'dee', 1, 4, NULL, NULL, 0, 1798215132.8338954, '\x0001040208ff', 1798215132.851782, 1, 0, 0, 'line', NULL, NULL, NULL, NULL, 'Cup');
INSERT INTO public.tables VALUES ('01a2adf9-6706-78ae-b53d-564b493ff223', 'single', '1ad17ea17cc9f592a2cd1e02f88636ac', '0be8fb329c1d8fc09aecc62e0ab4f176', '01a2adf9-6706-78ae-b53d-564b493ff223', true, 'person', 'person', 'standard', 1, 600, 'eve', 'fay', 5, 6, 'Club', 'club', 0, 1798215132.9344754, '\x70a000f020', NULL, NULL, NULL, NULL, NULL, 5, 'swap2', 604.9977280960002, 599.9992929489999, NULL);
INSERT INTO public.tables VALUES ('01a2adf9-49a7-7bad-98e2-5763b890c316', NULL, 'c0fee59c044369fcd7913f02d0d1569b', NULL, '01a2adf9-49a7-7bad-98e2-5763b890c316', true, 'person', 'person', 'tictactoe', 1, 180, 'eve', 'mal', 5, 7, NULL, NULL, 1, 1798215125.4207544, '\x', 1798215125.4364567, 0, 0, NULL, 'aborted', 2, NULL, 180, 180, NULL);
INSERT INTO public.tables VALUES ('01a2adf9-49db-787c-be4a-c90618295040', NULL, '7861d28b31cdf439e168bfa3e4737a41', NULL, '01a2adf9-49db-787c-be4a-c90618295040', true, 'person', 'person', 'tictactoe', 1, 180, 'eve', 'mal', 5, 7, NULL, NULL, 1, 1798215125.4699404, '\x', 1798215125.480972, 0, 0, NULL, 'aborted', 2, NULL, 180, 180, NULL);
INSERT INTO public.tables VALUES ('01a2adf9-49fe-792a-bc48-ec21b570973d', NULL, 'b72b040dab6e8834e1eed00af1e625d2', NULL, '01a2adf9-49fe-792a-bc48-ec21b570973d', true, 'person', 'person', 'tictactoe', 1, 180, 'eve', 'mal', 5, 7, NULL, NULL, 0, 1798215125.5030372, '\x0001040208ff', 1798215125.5428119, 1, 0, 0, 'line', 2, NULL, 185.99839910500032, 183.99920820900024, NULL);
INSERT INTO public.tables VALUES ('01a2adf9-669e-7133-9746-93e25c33b231', NULL, 'bc9017c9d9a055fb6394b711428bf18e', '37eb1a7457bc7f889e5e10a496974269', '01a2adf9-669e-7133-9746-93e25c33b231', true, 'person', 'person', 'tictactoe', 1, 600, '민준', 'cy', 2, 3, NULL, NULL, 0, 1798215132.8338954, '\x040001070305020608ff', 1798215132.8803003, 0, 0, NULL, 'full', NULL, NULL, NULL, NULL, 'Cup');
INSERT INTO public.tables VALUES ('01a2adf9-66e2-7161-b72f-1e4af2213805', NULL, 'ba648ea4186adf48e695501cdb6f2f0c', 'cd64e4851967b58db0641969b56218a8', '01a2adf9-66e2-7161-b72f-1e4af2213805', true, 'person', 'person', 'tictactoe', 1, 600, 'ada', '민준', 1, 2, NULL, NULL, 0, 1798215132.8991108, '\x', 1798215132.9056902, 0, 0, 0, 'resign', NULL, NULL, NULL, NULL, 'Cup');
INSERT INTO public.tables VALUES ('01a2adf9-66e2-7f7b-b7fd-ba79bfb1553c', 'single', 'befacea4425c7db11d698f7d6b48dddf', 'e69e3abdd2d34caab69f3938135c7828', '01a2adf9-66e2-7f7b-b7fd-ba79bfb1553c', true, 'person', 'person', 'tictactoe', 1, 600, 'dee', 'cy', 4, 3, NULL, NULL, 0, 1798215132.8991108, '\x0001', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'Cup');
INSERT INTO public.tournaments VALUES (1, 'Cup', 'cup', 'running', 'tictactoe', 1798215132.6828952, 120, 0, 600, 2, 1, 11, true, NULL, NULL, NULL, 1);
SELECT pg_catalog.setval('public.accounts_id_seq', 8, true);
SELECT pg_catalog.setval('public.orders_id_seq', 8, true);
SELECT pg_catalog.setval('public.roll_answers_id_seq', 1, false);
SELECT pg_catalog.setval('public.tickets_id_seq', 1, false);
SELECT pg_catalog.setval('public.tournaments_id_seq', 1, true);
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.encounters
    ADD CONSTRAINT encounters_pkey PRIMARY KEY (tournament, stage, board);
ALTER TABLE ONLY public.entries
    ADD CONSTRAINT entries_pkey PRIMARY KEY (tournament, player);
ALTER TABLE ONLY public.games
    ADD CONSTRAINT games_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.leases
    ADD CONSTRAINT leases_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.login_keys
    ADD CONSTRAINT login_keys_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.nicks
    ADD CONSTRAINT nicks_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.orders
    ADD CONSTRAINT orders_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.ratings
    ADD CONSTRAINT ratings_pkey PRIMARY KEY (account, rules);
ALTER TABLE ONLY public.roll_answers
    ADD CONSTRAINT roll_answers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.sanctions
    ADD CONSTRAINT sanctions_pkey PRIMARY KEY (penalty, subject);
ALTER TABLE ONLY public.schools
    ADD CONSTRAINT schools_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.tables
    ADD CONSTRAINT tables_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.tickets
    ADD CONSTRAINT tickets_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.tournaments
    ADD CONSTRAINT tournaments_pkey PRIMARY KEY (id);
CREATE UNIQUE INDEX accounts_by_email ON public.accounts USING btree (email_key);
CREATE UNIQUE INDEX accounts_by_name ON public.accounts USING btree (name_key);
CREATE INDEX accounts_by_school ON public.accounts USING btree (school_key, id);
CREATE INDEX encounters_being_played ON public.encounters USING btree (game) WHERE ((game IS NOT NULL) AND (reason IS NULL));
CREATE INDEX entries_by_account ON public.entries USING btree (account);
CREATE INDEX entries_present ON public.entries USING btree (node) WHERE (node IS NOT NULL);
CREATE INDEX games_by_a_account ON public.games USING btree (a_account, ended_at) WHERE (a_account IS NOT NULL);
CREATE INDEX games_by_b_account ON public.games USING btree (b_account, ended_at) WHERE (b_account IS NOT NULL);
CREATE INDEX games_by_end ON public.games USING btree (ended_at);
CREATE INDEX games_by_room_key ON public.games USING btree (room_key, ended_at) WHERE (room_key IS NOT NULL);
CREATE INDEX login_keys_by_account ON public.login_keys USING btree (account);
CREATE INDEX ratings_by_school ON public.ratings USING btree (rules, school_key, rating, account);
CREATE INDEX ratings_overall ON public.ratings USING btree (rules, rating, account);
CREATE INDEX tables_by_a_account ON public.tables USING btree (a_account) WHERE (a_account IS NOT NULL);
CREATE INDEX tables_by_a_token ON public.tables USING btree (a_token) WHERE (a_token IS NOT NULL);
CREATE INDEX tables_by_b_account ON public.tables USING btree (b_account) WHERE (b_account IS NOT NULL);
CREATE INDEX tables_by_b_token ON public.tables USING btree (b_token) WHERE (b_token IS NOT NULL);
CREATE INDEX tables_without_node ON public.tables USING btree (ended_at) WHERE (node IS NULL);
CREATE UNIQUE INDEX tournaments_by_name ON public.tournaments USING btree (name_key);
CREATE INDEX tournaments_by_organiser ON public.tournaments USING btree (organiser);
CREATE INDEX tournaments_by_state ON public.tournaments USING btree (state);
ALTER TABLE ONLY public.encounters
    ADD CONSTRAINT encounters_tournament_fkey FOREIGN KEY (tournament) REFERENCES public.tournaments(id);
ALTER TABLE ONLY public.entries
    ADD CONSTRAINT entries_account_fkey FOREIGN KEY (account) REFERENCES public.accounts(id);
ALTER TABLE ONLY public.entries
    ADD CONSTRAINT entries_tournament_fkey FOREIGN KEY (tournament) REFERENCES public.tournaments(id);
ALTER TABLE ONLY public.games
    ADD CONSTRAINT games_a_account_fkey FOREIGN KEY (a_account) REFERENCES public.accounts(id);
ALTER TABLE ONLY public.games
    ADD CONSTRAINT games_b_account_fkey FOREIGN KEY (b_account) REFERENCES public.accounts(id);
ALTER TABLE ONLY public.login_keys
    ADD CONSTRAINT login_keys_account_fkey FOREIGN KEY (account) REFERENCES public.accounts(id);
ALTER TABLE ONLY public.ratings
    ADD CONSTRAINT ratings_account_fkey FOREIGN KEY (account) REFERENCES public.accounts(id);
ALTER TABLE ONLY public.tables
    ADD CONSTRAINT tables_a_account_fkey FOREIGN KEY (a_account) REFERENCES public.accounts(id);
ALTER TABLE ONLY public.tables
    ADD CONSTRAINT tables_b_account_fkey FOREIGN KEY (b_account) REFERENCES public.accounts(id);
ALTER TABLE ONLY public.tournaments
    ADD CONSTRAINT tournaments_organiser_fkey FOREIGN KEY (organiser) REFERENCES public.accounts(id);
