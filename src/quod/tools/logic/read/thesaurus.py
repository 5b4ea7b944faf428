"""Everyday words that people put for one another, or against one another."""


def _groups(text: str) -> list[list[str]]:
    return [group.split(",") for group in text.split()]


# Nothing is two of a group at once.
CONTRARIES = _groups(
    "even,odd guilty,innocent alive,dead live,die open,closed open,shut open,close on,off pass,fail"
    " win,lose male,female man,woman boy,girl awake,asleep present,absent married,single wet,dry"
    " right,wrong prime,composite positive,negative accept,reject happy,sad tall,short long,short"
    " big,small large,small hot,cold warm,cold rich,poor young,old new,old fast,slow heavy,light"
    " strong,weak hard,soft hard,easy difficult,easy good,bad full,empty clean,dirty up,down"
    " lit,dark light,dark bright,dark loud,quiet noisy,quiet cheap,expensive early,late high,low"
    " safe,dangerous healthy,sick healthy,ill well,ill love,hate like,hate stay,leave succeed,fail"
    " inside,outside day,night wild,tame smart,stupid wise,foolish brave,cowardly adult,child"
    " heads,tails water,land friend,enemy kind,cruel kind,mean polite,rude honest,liar thick,thin"
    " fat,thin wide,narrow deep,shallow rough,smooth sweet,sour sharp,blunt fresh,stale raw,cooked"
    " busy,idle lazy,diligent lazy,hardworking hungry,full free,busy public,private simple,complex"
    " beautiful,ugly boring,interesting calm,angry start,stop remember,forget allow,forbid"
    " allow,ban rise,fall increase,decrease arrive,leave played,cancelled held,cancelled"
    " work,broken solid,liquid,gas winner,loser guilty,acquitted indoor,outdoor home,away"
    " natural,artificial real,fake common,rare weekday,weekend bachelor,married bachelor,wife"
    " miss,catch miss,attend avoid,eat avoid,use avoid,drink obey,break help,harm include,exclude"
)
# One of a group is often written for another, or for a kind of it.
ALIKE = _groups(
    "man,human woman,human human,person man,person woman,person kid,child,children baby,infant"
    " student,pupil,learner teacher,instructor,tutor,professor doctor,physician lawyer,attorney"
    " employee,worker,staff,work,employed member,part,belong buyer,customer,client author,writer"
    " father,dad,parent mother,mum,mom,parent friend,pal boss,manager police,policeman,officer"
    " car,automobile,vehicle plane,airplane,aeroplane,aircraft bike,bicycle boat,ship taxi,cab"
    " road,street,pavement,sidewalk ground,floor,grass,lawn house,home shop,store city,town"
    " country,nation sea,ocean stone,rock film,movie game,match exam,test,examination class,course"
    " class,lesson,lecture job,work gift,present picture,photo,photograph phone,telephone"
    " lamp,light money,cash prize,award error,mistake,bug illness,disease,sickness,sick,ill,unwell"
    " animal,creature,beast dog,puppy,hound cat,kitten math,maths,mathematics soccer,football"
    " rain,pouring,drizzle sun,sunny,shine wet,damp,soaked dead,die,died,death,mortal,deceased"
    " alive,live,living,life big,large,huge,giant small,little,tiny happy,glad,pleased,cheerful"
    " sad,unhappy,upset rich,wealthy fast,quick,rapid smart,clever,intelligent,bright,wise"
    " wise,wisdom strong,strength,powerful hot,warm,heat cold,cool,chilly,freezing hard,difficult"
    " easy,simple angry,mad,furious afraid,scared,fear,frightened hungry,starving,hunger"
    " tired,sleepy,exhausted,weary asleep,sleep beautiful,pretty,lovely kind,nice,friendly"
    " quiet,silent loud,noisy right,correct honest,truthful cheap,inexpensive expensive,costly"
    " old,elderly,ancient late,delayed busy,occupied famous,renowned brave,courageous"
    " poisonous,toxic,venomous dangerous,harmful,risky diligent,hardworking closed,shut,close"
    " begin,start end,finish,stop,complete buy,purchase,sell like,love,enjoy,adore,fond"
    " hate,dislike,detest have,own,possess get,receive,obtain,earn make,create,produce,build"
    " need,require want,wish,desire help,assist,aid speak,talk say,tell see,watch,view"
    " eat,consume,feed live,reside,dwell,inhabit stay,remain leave,depart,exit arrive,come,reach"
    " go,attend,visit,travel enter,admit ring,sound,rang cancel,postpone,abandon fix,repair,mend"
    " break,broken,damage allow,permit forbid,ban,prohibit choose,select,pick pass,succeed"
    " study,learn,revise jump,leap cry,weep shout,yell kill,murder steal,thief,theft,rob"
    " lie,liar fly,flight sing,song use,employ wear,dress take,carry,bring win,victory,champion"
    " france,french greece,greek spain,spanish china,chinese england,english britain,british"
    " ireland,irish scotland,scottish wales,welsh netherlands,holland,dutch denmark,danish,dane"
    " poland,polish norway,norwegian switzerland,swiss portugal,portuguese canada,canadian"
    " america,american,usa mexico,mexican russia,russian india,indian korea,korean asia,asian"
    " africa,african australia,australian europe,european rome,roman weekend,saturday"
    " weekend,sunday weekday,monday weekday,tuesday weekday,wednesday weekday,thursday"
    " weekday,friday science,scientist piano,pianist biology,biologist grey,gray colour,color"
)
